package dev.toolrack.versions;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.tngtech.archunit.core.domain.AccessTarget;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The modules are compiled against the newest Jackson 2, and this class path has the lowest. */
class LowestJacksonTest {
  @Test
  void everyMemberOfJacksonThatAModuleUsesIsThere() {
    assertThat(new ObjectMapper().version().getMinorVersion()).isEqualTo(18);
    JavaClasses product =
        new ClassFileImporter()
            .withImportOption(
                file -> !file.contains("test-classes") && !file.contains("-tests.jar"))
            .importPackages("dev.toolrack");
    assertThat(product.stream().map(JavaClass::getSimpleName))
        .contains(
            "Toolrack",
            "ExportCommand",
            "Registrar",
            "AdminImports",
            "SpringAiTools",
            "McpTarget",
            "RackFile");

    List<JavaAccess<?>> uses =
        product.stream()
            .flatMap(type -> type.getAccessesFromSelf().stream())
            .filter(use -> use.getTargetOwner().getName().startsWith("com.fasterxml.jackson."))
            .toList();

    assertThat(uses).hasSizeGreaterThan(1_000);
    assertThat(
            uses.stream().filter(use -> !exists(use.getTarget())).map(JavaAccess::getDescription))
        .as("Uses of what Jackson 2.18 lacks. dev.toolrack.json.Nodes stands in for some.")
        .isEmpty();
  }

  /** The JVM links a method by its return type too, which a later Jackson may have narrowed. */
  private static boolean exists(AccessTarget target) {
    return target instanceof AccessTarget.MethodCallTarget call
        ? call.getOwner().getAllMethods().stream()
            .anyMatch(
                method ->
                    method.getName().equals(call.getName())
                        && method.getRawParameterTypes().equals(call.getRawParameterTypes())
                        && method.getRawReturnType().equals(call.getRawReturnType()))
        : target.resolveMember().isPresent();
  }
}
