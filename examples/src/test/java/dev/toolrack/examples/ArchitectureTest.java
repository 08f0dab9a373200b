package dev.toolrack.examples;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import com.tngtech.archunit.lang.ArchRule;
import dev.toolrack.Approvals;
import dev.toolrack.Batch;
import dev.toolrack.Binder;
import dev.toolrack.CallInfo;
import dev.toolrack.Connectors;
import dev.toolrack.Executions;
import dev.toolrack.Rack;
import dev.toolrack.Records;
import dev.toolrack.Secrets;
import dev.toolrack.Store;
import dev.toolrack.Tenant;
import dev.toolrack.Tenants;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Tools;
import dev.toolrack.Toolsets;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.js.JavaScriptTarget;
import dev.toolrack.providers.ProviderTools;
import dev.toolrack.rackfile.RackFile;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.ref.Cleaner;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.Socket;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Timer;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.jar.JarFile;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

@Tag("slow")
class ArchitectureTest {
  private static final Set<String> OWN_THREAD_ONLY =
      Set.of("currentThread", "interrupt", "interrupted", "isInterrupted");

  private static final ArchRule NO_SOCKET =
      noClasses()
          .should()
          .dependOnClassesThat(
              resideInAnyPackage(
                      "java.net..",
                      "javax.net..",
                      "java.nio.channels..",
                      "com.sun.net..",
                      "io.vertx.core.net..",
                      "io.vertx.core.http..")
                  .and(
                      not(
                          belongToAnyOf(
                              URI.class,
                              URISyntaxException.class,
                              URLEncoder.class,
                              URLDecoder.class))));

  private static final ArchRule NO_THREAD =
      noClasses()
          .should()
          .accessTargetWhere(describe("it can start a thread", ArchitectureTest::startsThread))
          .orShould()
          .dependOnClassesThat(
              assignableTo(ExecutorService.class)
                  .or(belongToAnyOf(Executors.class, Timer.class, Cleaner.class)))
          .orShould()
          .dependOnClassesThat()
          .haveFullyQualifiedName("io.vertx.core.Vertx");

  private static final String[] ENGINE =
      Stream.of("binding", "call", "catalog", "lint", "search", "store", "view")
          .map(name -> "dev.toolrack." + name)
          .toArray(String[]::new);

  private static JavaClasses core;

  @BeforeAll
  static void importCore() throws Exception {
    core = modulesOf(Toolrack.class);
  }

  /** The API and the engine name each other, so the API's own package is left out. */
  @Test
  void packagesHaveNoCycles() throws Exception {
    slices()
        .matching("dev.toolrack.(**)")
        .should()
        .beFreeOfCycles()
        .check(modulesOf(Toolrack.class, HttpTarget.class, JavaScriptTarget.class));
  }

  @Test
  void whatARackHandsOutIsAnInterface() {
    assertThat(
            List.of(
                ToolView.class,
                ToolCall.class,
                CallInfo.class,
                Tools.class,
                Toolsets.class,
                Connectors.class,
                Secrets.class,
                Executions.class,
                Records.class,
                Batch.class,
                Rack.class,
                Tenant.class,
                Tenants.class,
                Approvals.class))
        .allMatch(type -> type.isInterface() && !type.isSealed());
  }

  @Test
  void theApiNamesTheEngineOnlyWhereItBuildsIt() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.toolrack", "dev.toolrack.inventory")
        .and(not(belongToAnyOf(Toolrack.class, Store.class, Binder.class)))
        .should()
        .dependOnClassesThat(resideInAnyPackage(ENGINE))
        .check(core);
  }

  @Test
  void thePackagesBelowTheApiDoNotNameIt() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.toolrack.json",
            "dev.toolrack.mapping",
            "dev.toolrack.redaction",
            "dev.toolrack.schema..",
            "dev.toolrack.share",
            "dev.toolrack.text")
        .should()
        .dependOnClassesThat(resideInAnyPackage("dev.toolrack").or(resideInAnyPackage(ENGINE)))
        .check(core);
  }

  @Test
  void coreExportsOnlyItsApi() throws Exception {
    assertThat(
            ModuleFinder.of(codeOf(Toolrack.class))
                .find("dev.toolrack")
                .orElseThrow()
                .descriptor()
                .exports())
        .filteredOn(export -> !export.isQualified())
        .extracting(ModuleDescriptor.Exports::source)
        .containsExactlyInAnyOrder("dev.toolrack", "dev.toolrack.inventory", "dev.toolrack.json");
  }

  /** The migration is about what an earlier release stored, and may know its targets. */
  @Test
  void coreNamesNoTypeOfTarget() throws Exception {
    List<Path> sources =
        mainSources().stream()
            .filter(
                file -> file.startsWith(Path.of("..", "core")) && !file.endsWith("Migration.java"))
            .toList();
    assertThat(sources).hasSizeGreaterThan(100);
    for (Path file : sources) {
      assertThat(Files.readString(file))
          .as("%s", file)
          .doesNotContain("\"http\"", "\"javascript\"", "\"python\"");
    }
  }

  @Test
  void noTwoClassesOfTheProductShareAName() throws Exception {
    assertThat(mainSources())
        .extracting(file -> file.getFileName().toString())
        .contains("Toolrack.java", "McpStdio.java")
        .doesNotHaveDuplicates();
  }

  private static List<Path> mainSources() throws Exception {
    List<Path> sources = new ArrayList<>();
    for (String module :
        texts("pom.xml", "/project/modules/module[. != 'bom' and . != 'benchmarks']")) {
      try (Stream<Path> files = Files.walk(Path.of("..", module, "src", "main", "java"))) {
        files
            .filter(file -> file.getFileName().toString().matches("\\w+\\.java"))
            .forEach(sources::add);
      }
    }
    return sources;
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        HttpTarget.class,
        JavaScriptTarget.class,
        ProviderTools.class,
        RackFile.class,
        Quickstart.class
      })
  void otherModulesUseOnlyWhatCoreExports(Class<?> member) throws Exception {
    ModuleDescriptor descriptor =
        ModuleFinder.of(codeOf(Toolrack.class)).find("dev.toolrack").orElseThrow().descriptor();
    String name = moduleNameOf(member);
    Set<String> hidden = new HashSet<>(descriptor.packages());
    descriptor.exports().stream()
        .filter(export -> !export.isQualified() || export.targets().contains(name))
        .forEach(export -> hidden.remove(export.source()));

    assertThat(hidden).contains("dev.toolrack.schema", "dev.toolrack.share");
    noClasses()
        .should()
        .dependOnClassesThat(resideInAnyPackage(hidden.toArray(String[]::new)))
        .check(modulesOf(member));
  }

  @Test
  void coreOpensNoSocket() {
    NO_SOCKET.check(core);
  }

  @Test
  void coreStartsNoThread() {
    NO_THREAD.check(core);
  }

  @Test
  void coreHasNoStaticMutableState() throws Exception {
    assertThat(mutableStatics(core)).isEmpty();
  }

  @Test
  void rulesForCoreCatchAClassThatBreaksThem() throws Exception {
    JavaClasses offender = new ClassFileImporter().importClasses(Offender.class);

    assertThatThrownBy(() -> NO_SOCKET.check(offender)).hasMessageContaining("java.net.Socket");
    assertThatThrownBy(() -> NO_THREAD.check(offender)).hasMessageContaining("Thread.start");
    assertThat(mutableStatics(offender))
        .containsExactlyInAnyOrder("Offender.count", "Offender.CACHE", "Offender.TABLE");
  }

  @Test
  void coreDependsOnNoOtherModuleAndEachTargetOnCoreAlone() throws Exception {
    assertThat(ownDependencies("pom.xml")).isEmpty();
    assertThat(ownDependencies("core/pom.xml")).isEmpty();
    assertThat(ownDependencies("http-target/pom.xml")).containsExactly("toolrack-core");
    assertThat(ownDependencies("js-target/pom.xml")).containsExactly("toolrack-core");
  }

  @Test
  void bomListsEveryLibrary() throws Exception {
    List<String> libraries = new ArrayList<>();
    for (String module : texts("pom.xml", "/project/modules/module[. != 'bom']")) {
      libraries.addAll(
          texts(module + "/pom.xml", "/project[not(properties/notLibrary)]/artifactId"));
    }
    assertThat(texts("bom/pom.xml", "//dependencyManagement//artifactId"))
        .contains("toolrack-core")
        .containsExactlyInAnyOrderElementsOf(libraries);
  }

  private static boolean startsThread(JavaAccess<?> access) {
    if (access.getTargetOwner().isAssignableTo(CompletionStage.class)) {
      return access.getName().endsWith("Async")
          || access.getName().contains("Timeout")
          || access.getName().endsWith("Executor");
    }
    return access.getTargetOwner().isAssignableTo(Thread.class)
        ? !OWN_THREAD_ONLY.contains(access.getName())
        : access.getName().startsWith("parallel");
  }

  private static List<String> mutableStatics(JavaClasses classes) throws IllegalAccessException {
    List<String> found = new ArrayList<>();
    for (JavaClass type : classes) {
      for (Field field : type.reflect().getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers()) && !field.isSynthetic() && isMutable(field)) {
          found.add(type.getSimpleName() + "." + field.getName());
        }
      }
    }
    return found;
  }

  /** Looks at the value, since a field of type {@code Map} may hold either kind of map. */
  private static boolean isMutable(Field field) throws IllegalAccessException {
    if (!Modifier.isFinal(field.getModifiers())) {
      return true;
    }
    field.setAccessible(true);
    Object value = field.get(null);
    String type = value.getClass().getName();
    if (value instanceof Collection || value instanceof Map) {
      return !type.contains("Immutable") && !type.contains("Unmodifiable");
    }
    return value instanceof ThreadLocal
        || value instanceof Appendable
        || type.startsWith("java.util.concurrent.")
        || (value.getClass().isArray() && !Modifier.isPrivate(field.getModifiers()));
  }

  private static List<String> ownDependencies(String pom) throws Exception {
    return texts(
        pom,
        "//dependency[not(ancestor::dependencyManagement)]/artifactId[starts-with(.,"
            + " 'toolrack-')]");
  }

  private static List<String> texts(String pom, String query) throws Exception {
    Document document =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(Path.of("..", pom).toFile());
    NodeList nodes =
        (NodeList)
            XPathFactory.newInstance().newXPath().evaluate(query, document, XPathConstants.NODESET);
    return IntStream.range(0, nodes.getLength())
        .mapToObj(i -> nodes.item(i).getTextContent())
        .toList();
  }

  /** A module is a folder under {@code mvn test}, and a jar under {@code mvn verify}. */
  private static JavaClasses modulesOf(Class<?>... members) throws Exception {
    List<Location> locations = new ArrayList<>();
    for (Class<?> member : members) {
      Path code = codeOf(member);
      if (Files.isDirectory(code)) {
        locations.add(Location.of(code));
      } else {
        try (JarFile jar = new JarFile(code.toFile())) {
          locations.add(Location.of(jar));
        }
      }
    }
    return new ClassFileImporter().importLocations(locations);
  }

  /** Returns an empty name for code without a descriptor, which no qualified export can name. */
  private static String moduleNameOf(Class<?> member) throws URISyntaxException {
    Path code = codeOf(member);
    return Files.isDirectory(code) && !Files.exists(code.resolve("module-info.class"))
        ? ""
        : ModuleFinder.of(code).findAll().iterator().next().descriptor().name();
  }

  private static Path codeOf(Class<?> member) throws URISyntaxException {
    return Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  /** Is only ever inspected. */
  static final class Offender {
    static final Map<String, String> CACHE = new HashMap<>();
    static final int[] TABLE = {1};
    static final List<String> HARMLESS = List.of("a");
    static int count;

    void use(Socket socket, Thread thread) {
      thread.start();
    }
  }
}
