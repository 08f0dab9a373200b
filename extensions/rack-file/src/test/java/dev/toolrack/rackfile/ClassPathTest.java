package dev.toolrack.rackfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.DefinitionException;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarOutputStream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Test;

class ClassPathTest extends Checkout {
  private URLClassLoader jar(Map<String, String> entries) throws IOException {
    Path jar = folder.resolve("my app.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, String> entry : entries.entrySet()) {
        out.putNextEntry(new ZipEntry(entry.getKey()));
        out.write(entry.getValue().getBytes(UTF_8));
      }
    }
    return new URLClassLoader(new URL[] {jar.toUri().toURL()}, null);
  }

  @Test
  void aFileInAJarReadsItsNeighboursAndTheirReferences() throws IOException {
    String spec =
        SPEC.replace(
                "- {name: region, in: query, schema: {type: string}}",
                "- $ref: './shared%20parts/../shared%20parts/region.yaml'")
            .replace(
                "operationId: wipe", "operationId: wipe\n      parameters: [{$ref: ../rack.yaml}]");
    try (URLClassLoader loader =
        jar(
            Map.of(
                "conf/rack.yaml",
                "tools: [../tools/a.yaml]\napis: [{name: Shop, spec: ./apis/shop api.yaml}]",
                "tools/a.yaml",
                tool("a"),
                "conf/apis/shop api.yaml",
                spec,
                "conf/apis/shared parts/region.yaml",
                "name: country\nin: query\nschema: {type: string}"))) {
      RackChanges changes = RackFile.onClassPath(loader, "/conf/rack.yaml").apply(rack);

      assertThat(toolNames()).containsExactly("a", "shop_list_orders");
      assertThat(rack.tools().get("shop_list_orders").orElseThrow().inputSchema().parameters())
          .containsExactly("country");
      assertThat(changes.notes())
          .singleElement()
          .asString()
          .startsWith("connector shop skips DELETE /orders")
          .contains("leaves the document's folder");
    }
  }

  @Test
  void whatIsNotThereIsNamed() throws IOException {
    try (URLClassLoader loader =
        jar(Map.of("rack.yaml", "\ntools: [a.json]", "up.yaml", "tools: [../a.json]"))) {
      assertThat(refusal(RackFile.onClassPath(loader, "rack.yaml")))
          .startsWith("classpath:rack.yaml:2: there is no file classpath:a.json");
      assertThat(refusal(RackFile.onClassPath(loader, "up.yaml")))
          .contains("outside the class path");
      assertThatThrownBy(() -> RackFile.onClassPath(loader, "no.yaml").apply(rack))
          .isInstanceOf(UncheckedIOException.class)
          .hasMessageContaining("classpath:no.yaml");
    }
  }

  @Test
  void aHostNeedsNeitherScriptsNorTheMcpTarget() throws Exception {
    write("shop.yaml", SPEC);
    Path file =
        write("rack.yaml", "tools:\n" + tool("a") + "apis: [{name: Shop, spec: shop.yaml}]");
    Path scripts = write("scripts.yaml", "scripts: [{file: shop.yaml}]");
    Path servers = write("servers.yaml", "mcpServers: [{name: A, command: [a]}]");
    ClassLoader lean = new WithoutOptionalModules();
    assertThat(lean.loadClass(RackFile.class.getName()).getDeclaredMethods()).isNotEmpty();
    Method run = lean.loadClass(LeanHost.class.getName()).getMethod("run", Path.class);

    assertThat(run.invoke(null, file)).isEqualTo("3 tools");
    assertThat(run.invoke(null, scripts)).asString().contains("needs the rack's javascript target");
    assertThat(run.invoke(null, servers)).asString().contains("needs the rack's mcp target");
  }

  /** Runs in the class loader below. */
  public static final class LeanHost {
    public static String run(Path file) {
      try (Toolrack rack = Toolrack.builder().target(HttpTarget.create()).build()) {
        RackFile.at(file).apply(rack);
        return rack.tools().list().size() + " tools";
      } catch (DefinitionException e) {
        return e.getMessage();
      }
    }
  }

  /** Loads this module's classes anew, and finds none of the optional modules'. */
  private static final class WithoutOptionalModules extends ClassLoader {
    WithoutOptionalModules() {
      super(ClassPathTest.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (name.matches("dev\\.toolrack\\.(js|script|sandbox|mcp|mcptarget)\\..*")) {
        throw new ClassNotFoundException(name);
      }
      if (!name.startsWith("dev.toolrack.rackfile.") || findLoadedClass(name) != null) {
        return super.loadClass(name, resolve);
      }
      try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
        byte[] bytes = in.readAllBytes();
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }
}
