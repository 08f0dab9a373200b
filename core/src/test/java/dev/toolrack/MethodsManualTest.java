package dev.toolrack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import jakarta.validation.constraints.Past;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MethodsManualTest {
  @AutoClose final HostLog log = new HostLog();

  @AutoClose
  final Toolrack rack =
      Toolrack.builder()
          .exceptions(
              thrown ->
                  thrown instanceof NoSuchElementException
                      ? Optional.of(new ToolException("There is no such order."))
                      : Optional.empty())
          .build();

  record Order(String id, String customer, int lines) {}

  class Orders {
    @ToolMethod(
        description = "Returns one of the user's orders.",
        sideEffect = SideEffect.READ_ONLY)
    Order findOrder(
        @JsonPropertyDescription("Such as A-17") String id,
        Optional<Integer> lines,
        Caller caller) {
      return new Order(id, caller.id(), lines.orElse(10));
    }
  }

  @Test
  void parametersBecomeTheSchemaAndTheCallerIsSupplied() {
    rack.tools().registerMethods(new Orders());

    Tool tool = rack.tools().get("findOrder").orElseThrow();
    assertThat(tool.sideEffect()).isEqualTo(SideEffect.READ_ONLY);
    assertThat(tool.inputSchema().parameters()).containsExactly("id", "lines");
    assertThat(tool.inputSchema().toJson()).contains("Such as A-17", "\"required\":[\"id\"]");
    ToolView view = rack.view().as(Caller.of("ann"));
    assertThat(view.call("findOrder", "{\"id\":\"A\"}").text())
        .isEqualTo("{\"id\":\"A\",\"customer\":\"ann\",\"lines\":10}");
    assertThat(view.call("findOrder", "{\"id\":\"A\",\"caller\":\"bob\"}").verdict())
        .isEqualTo(Verdict.INVALID_ARGUMENTS);
    assertThat(view.call("findOrder", "{\"id\":\"A\",\"lines\":3000000000}").text())
        .contains("lines: must be at least");
  }

  interface Repository<T> {
    @ToolMethod(name = "save_it", description = "Saves")
    T save(T item, @JsonProperty(value = "times", defaultValue = "2") int count);
  }

  interface OrderRepository extends Repository<Order> {}

  @Test
  void aProxyOfAGenericInterfaceWorks() {
    rack.tools()
        .registerMethods(
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {OrderRepository.class},
                (proxy, method, arguments) ->
                    new Order(((Order) arguments[0]).id(), "proxy", (int) arguments[1])));

    assertThat(
            rack.view()
                .call("save_it", "{\"item\":{\"id\":\"A\",\"customer\":\"\",\"lines\":0}}")
                .text())
        .isEqualTo("{\"id\":\"A\",\"customer\":\"proxy\",\"lines\":2}");
  }

  record Giver(Object value) {
    @ToolMethod(description = "Gives")
    Object give() {
      return value;
    }
  }

  private ToolResult resultOf(Object value, Duration patience) {
    rack.tools().remove("give");
    rack.tools().registerMethods(new Giver(value));
    return rack.view().withTimeout(patience).call("give", "{}");
  }

  @Test
  void aFutureGivesItsValueOrItsFailureWithinTheDeadline() {
    Duration minute = Duration.ofMinutes(1);
    assertThat(resultOf(CompletableFuture.supplyAsync(() -> List.of(1)), minute).text())
        .isEqualTo("[1]");
    assertThat(resultOf(CompletableFuture.failedFuture(new NoSuchElementException()), minute))
        .hasToString("FAILED: There is no such order.");
    assertThat(resultOf(CompletableFuture.failedFuture(new IOException("private")), minute).text())
        .doesNotContain("private");
    assertThat(resultOf(new CompletableFuture<>(), Duration.ofMillis(50)).verdict())
        .isEqualTo(Verdict.TIMEOUT);
  }

  @Test
  void aResultThatCannotBeWrittenSaysThatTheToolRan() {
    for (Object value :
        List.of(List.of(CompletableFuture.completedFuture(1)), (Supplier<String>) () -> "")) {
      assertThat(resultOf(value, Duration.ofMinutes(1)))
          .asString()
          .startsWith("FAILED: The tool ran");
    }
    assertThat(log.text()).contains("has yet to come");
  }

  record Lazy() {
    @ToolMethod(description = "Good")
    void a() {}

    @ToolMethod(description = "Lazy")
    Callable<String> b() {
      return () -> "";
    }
  }

  record Hidden() {
    @ToolMethod(description = "Private")
    private void a() {}
  }

  record Overloaded() {
    @ToolMethod(description = "One")
    void a() {}

    @ToolMethod(description = "Two")
    void a(int n) {}
  }

  record Unenforced() {
    @ToolMethod(description = "No provider of Bean Validation is on this class path")
    void a(@Past LocalDate day) {}
  }

  @Test
  void whatCannotWorkIsRefusedAndNothingIsRegistered() {
    Map.of(
            new Lazy(),
            "cannot wait",
            new Hidden(),
            "private",
            new Overloaded(),
            "used by two",
            new Unenforced(),
            "@Past",
            "text",
            "no method")
        .forEach(
            (target, reason) ->
                assertThatThrownBy(() -> rack.tools().registerMethods(target))
                    .isInstanceOf(DefinitionException.class)
                    .hasMessageContaining(reason));
    assertThat(rack.tools().list()).isEmpty();
  }

  @Test
  void missingParameterNamesAreAClearError(@TempDir Path folder) throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("Bare.java"),
            "public class Bare { @dev.toolrack.ToolMethod(description = \"d\") public void a(int n) {} }");
    assertThat(
            javax.tools.ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();

    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      Object bare = loader.loadClass("Bare").getConstructor().newInstance();
      assertThatThrownBy(() -> rack.tools().registerMethods(bare))
          .hasMessageContaining("Bare.a")
          .hasMessageContaining("-parameters");
    }
  }
}
