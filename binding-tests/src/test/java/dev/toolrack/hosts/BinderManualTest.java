package dev.toolrack.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Binder;
import dev.toolrack.ToolMethod;
import dev.toolrack.Toolrack;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import jakarta.validation.constraints.Email;
import jakarta.validation.constraints.NotNull;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class BinderManualTest {
  record Contact(@NotNull @Email String address) {}

  record Mailer(Validator validator) {
    @ToolMethod(description = "Sends")
    void send(String address) {
      throw new ConstraintViolationException(validator.validate(new Contact(address)));
    }
  }

  @Test
  void theHostsOwnViolationIsTheModelsToFix() {
    JsonMapper mapper = new JsonMapper();
    Validator validator = Validation.buildDefaultValidatorFactory().getValidator();

    Binder binder = Binder.builder().jackson3(mapper).validator(validator).build(); // or jackson2
    Toolrack rack = Toolrack.builder().binder(binder).build();

    try (rack) {
      rack.tools().registerMethods(new Mailer(validator));
      assertThat(Host.call(rack, "send", "{'address':'x'}"))
          .asString()
          .startsWith("INVALID_ARGUMENTS")
          .contains("address: must be");
    }
  }
}
