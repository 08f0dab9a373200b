package dev.toolrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.jdbc.JdbcStore;
import dev.toolrack.jdbc.MasterKey;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands in this JVM, with a home of their own. */
abstract class InProcess {
  @TempDir Path folder;

  final Map<String, String> environment = new HashMap<>();
  Terminal terminal = new Terminal(false, false, false, 80, null);

  @BeforeEach
  void setHome() {
    environment.put("HOME", folder.toString());
  }

  Path home() {
    return folder.resolve(".toolrack");
  }

  Ran run(String... arguments) {
    return pipe("", arguments);
  }

  Ran pipe(String input, String... arguments) {
    return pipe(input.getBytes(UTF_8), new ByteArrayOutputStream(), arguments);
  }

  Ran pipe(byte[] input, OutputStream out, String... arguments) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Invocation.run(
            new Shell(
                environment,
                new ByteArrayInputStream(input),
                out,
                new PrintStream(err, true, UTF_8),
                terminal),
            arguments);
    return new Ran(
        status,
        out instanceof ByteArrayOutputStream kept ? kept.toString(UTF_8) : "",
        err.toString(UTF_8));
  }

  String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  Ran add(String... definitions) throws IOException {
    return run(
        "tools", "add", "--file", file("tools.json", "[" + String.join(",", definitions) + "]"));
  }

  Ran addApi(Shop shop, String... more) {
    List<String> words =
        List.of("tools", "add-api", "--spec", shop.url() + "/openapi.yaml", "--name", "Shop API");
    return run(Stream.concat(words.stream(), Stream.of(more)).toArray(String[]::new));
  }

  List<String> names(String... command) {
    return run(Stream.concat(Stream.of(command), Stream.of("--json")).toArray(String[]::new))
        .json()
        .valueStream()
        .map(item -> item.path("name").asText())
        .toList();
  }

  /** Opens the same store as a Java program would. */
  Toolrack rack() throws IOException {
    MasterKey key = MasterKey.parse(Files.readString(home().resolve("master.key")));
    return Toolrack.builder()
        .target(HttpTarget.create())
        .store(JdbcStore.open(home().resolve("toolrack.db"), key))
        .build();
  }
}
