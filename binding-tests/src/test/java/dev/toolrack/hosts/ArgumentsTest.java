package dev.toolrack.hosts;

import static dev.toolrack.hosts.Host.call;
import static dev.toolrack.hosts.Host.json;
import static dev.toolrack.hosts.Host.schemaOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.toolrack.DefinitionException;
import dev.toolrack.Tool;
import dev.toolrack.ToolMethod;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.AssertTrue;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Past;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import lombok.Builder;
import lombok.Value;
import lombok.extern.jackson.Jacksonized;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Host.class)
class ArgumentsTest {
  @AutoClose final Toolrack rack;

  ArgumentsTest(Host host) {
    rack = host.rack();
  }

  private <R extends Record> void echo(Class<R> type) {
    rack.tools().register(Tool.builder("echo").build(), type, value -> value);
  }

  private void assertEchoes(String arguments) {
    assertThat(call(rack, "echo", arguments).json()).hasValue(json(arguments));
  }

  private String refusalOf(String tool, String arguments) {
    ToolResult result = call(rack, tool, arguments);
    assertThat(result.verdict()).isEqualTo(Verdict.INVALID_ARGUMENTS);
    return result.text();
  }

  @Value
  @Builder
  @Jacksonized
  static class Address {
    String streetName;

    @Max(99)
    int floor;
  }

  record Delivery(Address to) {}

  @Test
  void aLombokClassHasItsProperties() {
    echo(Delivery.class);

    assertEchoes("{'to':{'street_name':'High','floor':3}}");
    assertThat(refusalOf("echo", "{'to':{'floor':100}}")).contains("street_name", "to.floor");
  }

  @Value
  static class Plain {
    String street;
    int floor;
  }

  record Undeliverable(Plain to) {}

  @Test
  void aClassThatTheMapperCannotMakeIsRefusedOrBindsWhole() {
    try {
      echo(Undeliverable.class);
    } catch (DefinitionException e) {
      assertThat(e).hasMessageContaining("Plain has no constructor");
      return;
    }
    assertEchoes("{'to':{'street':'High','floor':3}}");
  }

  @Test
  void aKotlinClassKeepsItsDefaultsAndNeedsItsModule() {
    rack.tools().registerMethods(new Trips());

    assertThat(schemaOf(rack, "plan").at("/properties/trip/required")).isEqualTo(json("['city']"));
    assertThat(call(rack, "plan", "{'trip':{'city':'Lyon'}}").json())
        .hasValue(json("{'city':'Lyon','nights':2,'note':null}"));
    assertThat(refusalOf("plan", "{'trip':{'city':'Lyon','nights':31}}")).contains("trip.nights");
    assertThatThrownBy(() -> rack.tools().registerMethods(new SuspendedTrips()))
        .hasMessageContaining("suspend");
    try (Toolrack plain = Toolrack.builder().build()) {
      assertThatThrownBy(() -> plain.tools().registerMethods(new Trips()))
          .hasMessageContaining("Kotlin's module");
    }
  }

  interface Later {}

  record Seats(
      @Max(9) @Max(value = 2, groups = Later.class) int seats,
      @NotBlank String name,
      @Size(max = 2) List<@Pattern(regexp = "[A-Z]\\d+") String> rows,
      @Schema(
              description = "Where",
              allowableValues = {"stalls", "circle"},
              defaultValue = "stalls")
          String area) {}

  @Test
  void constraintsAreInTheSchema() {
    echo(Seats.class);

    assertThat(schemaOf(rack, "echo").get("properties"))
        .isEqualTo(
            json(
                """
        {'seats':{'type':'integer','maximum':9},'name':{'type':'string','minLength':1,'pattern':'\\\\S'},
         'rows':{'type':'array','maxItems':2,'items':{'type':'string','pattern':'^(?:[A-Z]\\\\d+)$'}},
         'area':{'type':'string','description':'Where','enum':['stalls','circle'],'default':'stalls'}}"""));
    assertThat(refusalOf("echo", "{'seats':50,'name':' ','rows':['A1x']}"))
        .contains("seats:", "name:", "rows[0]:");
    assertEchoes("{'seats':9,'name':'Ann','rows':['A1'],'area':'circle'}");
  }

  record Stay(@Past LocalDate birthDate, int from, int to) {
    @AssertTrue(message = "must end after it starts")
    boolean isInOrder() {
      return from < to;
    }
  }

  public static class Basket {
    public int count;

    @Max(10)
    public int getDoubleCount() {
      return count * 2;
    }
  }

  record Labels(Map<@Size(max = 2) String, String> texts) {}

  @Test
  void aConstraintOnAKeyOrOnAComputedValueHoldsWithoutAValidatorOfTheHosts() {
    record Order(Basket basket) {}
    try (Toolrack plain = Toolrack.builder().build()) {
      plain.tools().register(Tool.builder("label").build(), Labels.class, in -> "ran");
      plain.tools().register(Tool.builder("order").build(), Order.class, in -> "ran");

      assertThat(call(plain, "label", "{'texts':{'en':'a'}}").text()).isEqualTo("ran");
      assertThat(call(plain, "label", "{'texts':{'eng':'a'}}").verdict())
          .isEqualTo(Verdict.INVALID_ARGUMENTS);
      assertThat(call(plain, "order", "{'basket':{'count':5}}").text()).isEqualTo("ran");
      assertThat(call(plain, "order", "{'basket':{'count':6}}").verdict())
          .isEqualTo(Verdict.INVALID_ARGUMENTS);
    }
  }

  record Hotel() {
    @ToolMethod(description = "Books")
    void book(Stay stay, @Pattern(regexp = "\\p{Lu}+") String code) {}
  }

  @Test
  void aValidatorEnforcesWhatASchemaCannotSay() {
    rack.tools().registerMethods(new Hotel());

    assertThat(refusalOf("book", "{'stay':{'birth_date':'2999-01-01','from':2,'to':1},'code':'é'}"))
        .contains(
            "stay.birth_date: must be a past date", "must end after it starts", "code: must match");
    assertThat(
            call(rack, "book", "{'stay':{'birth_date':'1999-01-01','from':1,'to':2},'code':'É'}")
                .isError())
        .isFalse();
  }

  record Day(@JsonFormat(pattern = "dd/MM/yyyy") LocalDate day) {
    @ToolMethod(description = "Tells")
    String tell(@JsonFormat(pattern = "yyyyMMdd") LocalDate other) {
      return other.toString();
    }
  }

  @Test
  void aDateIsAskedForInTheFormThatBinds() {
    echo(Day.class);
    rack.tools().registerMethods(new Day(null));

    assertThat(schemaOf(rack, "echo").at("/properties/day"))
        .isEqualTo(
            json(
                "{'type':'string','description':'Written as dd/MM/yyyy.','examples':['31/01/2030']}"));
    assertEchoes("{'day':'02/03/2030'}");
    assertThat(refusalOf("echo", "{'day':'2030-03-02'}"))
        .endsWith("day: must be a date such as 31/01/2030");
    assertThat(call(rack, "tell", "{'other':'20300302'}").text()).isEqualTo("2030-03-02");
  }

  sealed interface Payment {}

  record Cash(BigDecimal amount) implements Payment {}

  record Voucher(BigDecimal amount, double rate) implements Payment {}

  record Till() {
    @ToolMethod(description = "Pays")
    String pay(List<Payment> payments) {
      return payments.toString();
    }
  }

  @Test
  void aSealedInterfaceHasAnAlternativeForEachRecord() {
    rack.tools().registerMethods(new Till());

    assertThat(
            schemaOf(rack, "pay").at("/properties/payments/items/anyOf").findValuesAsText("const"))
        .containsExactly("Cash", "Voucher");
    assertThat(
            call(
                    rack,
                    "pay",
                    "{'payments':[{'amount':0.100000000000000000010,'_type':'Cash'},{'_type':'Voucher','amount':1,'rate':2}]}")
                .text())
        .isEqualTo("[Cash[amount=0.100000000000000000010], Voucher[amount=1, rate=2.0]]");
    assertThat(refusalOf("pay", "{'payments':[{'_type':'Voucher','amount':1,'rate':1e400}]}"))
        .contains("too large");
  }

  record Streamed(InputStream data) {}

  @Test
  void aTypeWithNoJsonIsRefused() {
    assertThatThrownBy(() -> echo(Streamed.class))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContaining("InputStream");
  }

  record Born(@Past LocalDate day) {}

  record Family(Born child) {}

  record Clinic() {
    @ToolMethod(description = "Notes")
    void nested(Optional<Born> one, List<Family> more) {}

    @ToolMethod(description = "Notes")
    void blank(
        @Nullable LocalDateTime at,
        @Nullable Duration span,
        @Nullable Currency money,
        @Nullable Date old) {}

    @ToolMethod(description = "Notes")
    String dated(
        @JsonFormat(pattern = "dd.MM.yyyy") List<LocalDate> days,
        @JsonFormat(pattern = "yyyy-MM-dd") Optional<Date> old) {
      return days.toString();
    }

    @ToolMethod(description = "Notes")
    String counted(OptionalInt most, Map<Integer, String> rooms) {
      return most + " " + rooms;
    }
  }

  @Test
  void aConstraintHoldsAtAnyDepthWithoutValid() {
    rack.tools().registerMethods(new Clinic());

    assertThat(
            refusalOf(
                "nested", "{'one':{'day':'2999-01-01'},'more':[{'child':{'day':'2999-01-01'}}]}"))
        .contains("- one.day: must be a past", "- more[0].child.day: must be a past");
  }

  @Test
  void noValueIsChangedOnItsWayIn() {
    rack.tools().registerMethods(new Clinic());

    for (String name : List.of("at", "span", "money", "old")) {
      assertThat(refusalOf("blank", "{'" + name + "':''}")).contains(name + ": must be");
    }
    assertThat(call(rack, "dated", "{'days':['29.02.2028']}").text()).isEqualTo("[2028-02-29]");
    assertThat(
            refusalOf("dated", "{'days':['28.02.2030','29.02.2030'],'old':'2030-02-01T15:00:00Z'}"))
        .contains("days[1]: must be a date that exists", "old: must be")
        .doesNotContain("days[0]");
    assertThat(call(rack, "counted", "{'rooms':{'1':'a'}}").text())
        .isEqualTo("OptionalInt.empty {1=a}");
    assertThat(call(rack, "counted", "{'most':2,'rooms':{}}").text())
        .isEqualTo("OptionalInt[2] {}");
    assertThat(refusalOf("counted", "{'rooms':{'1':'a','01':'b'}}")).contains("rooms");
  }
}
