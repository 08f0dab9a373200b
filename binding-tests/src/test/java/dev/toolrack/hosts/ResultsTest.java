package dev.toolrack.hosts;

import static dev.toolrack.hosts.Host.call;
import static dev.toolrack.hosts.Host.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonView;
import dev.toolrack.Tool;
import dev.toolrack.ToolException;
import dev.toolrack.ToolMethod;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.data.domain.PageImpl;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.annotation.JsonSerialize;
import tools.jackson.databind.util.StdConverter;

@ParameterizedClass
@EnumSource(Host.class)
class ResultsTest {
  private final Host host;
  @AutoClose final Toolrack rack;

  ResultsTest(Host host) {
    this.host = host;
    rack = host.rack();
  }

  record None() {}

  private ToolResult resultOf(Object value) {
    rack.tools().remove("give");
    rack.tools().register(Tool.builder("give").build(), None.class, none -> value);
    return rack.view().withTimeout(Duration.ofMinutes(1)).call("give", "{}");
  }

  @Test
  void aMixInHidesAFieldHoweverTheResultIsMade() {
    Host.Account account = new Host.Account("Ann", "1234");
    rack.tools()
        .register(
            Tool.builder("handler").build(),
            call -> ToolResult.of(List.of(account)).withNote("Note"));

    assertThat(resultOf(account).text()).isEqualTo("{\"holder_name\":\"Ann\"}");
    assertThat(call(rack, "handler", "{}").text()).isEqualTo("[{\"holder_name\":\"Ann\"}]\nNote");
  }

  static class Mask extends StdConverter<String, String> {
    @Override
    public String convert(String number) {
      return "****" + number.substring(number.length() - 4);
    }
  }

  record Card(@JsonSerialize(converter = Mask.class) String number) {
    @ToolMethod(description = "Shows")
    List<Card> cards() {
      return List.of(this);
    }
  }

  @Test
  void aMaskIsAppliedOrRefusedAndNeverIgnored() {
    Card card = new Card("4111111111111111");
    if (host == Host.JACKSON_3) {
      rack.tools().registerMethods(card);
      assertThat(call(rack, "cards", "{}").text()).isEqualTo("[{\"number\":\"****1111\"}]");
    } else {
      assertThatThrownBy(() -> rack.tools().registerMethods(card))
          .hasMessageContaining("annotation of Jackson 3");
      assertThat(resultOf(card).text()).startsWith("The tool ran").doesNotContain("4111");
    }
  }

  @Test
  void aPublisherIsRunAndAwaited() {
    assertThat(
            resultOf(Mono.fromCallable(() -> List.of(1)).delayElement(Duration.ofMillis(1))).text())
        .isEqualTo("[1]");
    assertThat(resultOf(Mono.empty()).text()).isEqualTo("Done.");
    assertThat(resultOf(Flux.just(1, 2)).text()).isEqualTo("[1,2]");
    assertThat(resultOf(Mono.error(new ToolException(Verdict.DENIED, "No."))))
        .hasToString("DENIED: No.");
    assertThat(resultOf(Flux.range(0, Integer.MAX_VALUE)).verdict())
        .isEqualTo(Verdict.LIMIT_EXCEEDED);
    assertThat(resultOf(Map.of("nested", Mono.just(1))).verdict()).isEqualTo(Verdict.FAILED);
  }

  @Test
  void springsPageIsWritten() {
    assertThat(resultOf(new PageImpl<>(List.of(1, 2))).json().orElseThrow().get("content"))
        .isEqualTo(json("[1,2]"));
  }

  @Test
  void aTreeOfEitherJacksonIsItsJson() {
    assertThat(
            resultOf(
                    List.of(
                        json("{'aB':1}"),
                        new tools.jackson.databind.json.JsonMapper().readTree("[2]")))
                .text())
        .isEqualTo("[{\"aB\":1},[2]]");
  }

  interface Greeting {
    String greet(String name);
  }

  static class Greeter implements Greeting {
    @Override
    @ToolMethod(description = "Greets")
    public String greet(String name) {
      return "Hello, " + name;
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCallGoesThroughSpringsProxy(boolean subclass) {
    ProxyFactory proxy = new ProxyFactory(new Greeter());
    proxy.setProxyTargetClass(subclass);
    proxy.addAdvice((MethodInterceptor) invocation -> invocation.proceed() + "!");
    rack.tools().registerMethods(proxy.getProxy());

    assertThat(call(rack, "greet", "{'name':'Ann'}").text()).isEqualTo("Hello, Ann!");
  }

  interface Everyone {}

  interface Managers {}

  record Employee(@JsonView(Everyone.class) String name, @JsonView(Managers.class) int salary) {}

  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "kind")
  interface Pet {}

  record Cat(int lives) implements Pet {}

  record Office() {
    @ToolMethod(description = "Lists")
    @JsonView(Everyone.class)
    Mono<Employee> employee() {
      return Mono.just(new Employee("Ann", 9));
    }

    @ToolMethod(description = "Lists")
    Flux<Pet> pets() {
      return Flux.just(new Cat(7));
    }
  }

  @Test
  void aMethodsViewAndDeclaredTypeApply() {
    rack.tools().registerMethods(new Office());

    assertThat(call(rack, "employee", "{}").json()).hasValue(json("{'name':'Ann'}"));
    assertThat(call(rack, "pets", "{}").json()).hasValue(json("[{'kind':'Cat','lives':7}]"));
  }

  @Test
  void aStreamOfBytesIsNotAnEmptyObject() {
    assertThat(resultOf(new ByteArrayInputStream(new byte[1])).text()).startsWith("The tool ran");
  }
}
