package dev.toolrack.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * {@code toolrack tools get} through the built launcher, from start to exit, with 1,200 tools
 * stored against 10. Each tool is an imported operation with a dozen described parameters.
 */
final class CliBenchmark {
  private static final Path LAUNCHER = Path.of("extensions/cli/target/toolrack/bin/toolrack");
  private static final int ROUNDS = Integer.getInteger("cli.rounds", 15);
  private static final int PARAMETERS = 12;
  private static final String PROSE =
      "Says what this is for, and when a model should give it a value. ";

  private CliBenchmark() {}

  static void measure(Report report) throws IOException, InterruptedException {
    Path small = homeWith(10);
    Path large = homeWith(1_200);
    List<Double> smallTimes = new ArrayList<>();
    List<Double> largeTimes = new ArrayList<>();
    for (int i = 0; i < ROUNDS; i++) {
      smallTimes.add(millisToGet(small));
      largeTimes.add(millisToGet(large));
    }
    double smallTime = Measurement.median(smallTimes);
    double largeTime = Measurement.median(largeTimes);
    report.figure("tools get with 10 tools", smallTime, "ms");
    report.figure("tools get with 1,200 tools", largeTime, "ms");
    report.figure("store of 1,200 tools", Files.size(large.resolve("toolrack.db")) / 1e6, "MB");
    report.atMost("cli_get_1200_vs_10_tools", largeTime / smallTime, 2);
  }

  private static Path homeWith(int tools) throws IOException, InterruptedException {
    Path home = Files.createTempDirectory(Path.of("benchmarks", "target"), "cli");
    Path spec = Files.writeString(home.resolve("openapi.json"), document(tools));
    String added = run(home, "tools", "add-api", "--spec", spec.toString(), "--name", "shop");
    Measurement.check(added.startsWith("Added " + tools + " tools"), added);
    return home;
  }

  private static String document(int operations) {
    ObjectNode root = JsonNodeFactory.instance.objectNode().put("openapi", "3.1.0");
    root.putArray("servers").addObject().put("url", "https://shop.example");
    ObjectNode paths = root.putObject("paths");
    for (int i = 0; i < operations; i++) {
      ObjectNode get = paths.putObject("/things" + i).putObject("get");
      ArrayNode parameters =
          get.put("operationId", "list_" + i)
              .put("description", PROSE.repeat(6))
              .putArray("parameters");
      for (int p = 0; p < PARAMETERS; p++) {
        parameters
            .addObject()
            .put("name", "filter_" + i + "_" + p)
            .put("in", "query")
            .put("description", PROSE)
            .putObject("schema")
            .put("type", p % 2 == 0 ? "string" : "integer");
      }
    }
    return Json.write(root);
  }

  private static double millisToGet(Path home) throws IOException, InterruptedException {
    long start = System.nanoTime();
    String shown = run(home, "tools", "get", "shop_list_7");
    double millis = (System.nanoTime() - start) / 1e6;
    Measurement.check(
        shown.startsWith("shop_list_7\n") && shown.contains("\"filter_7_11\""), shown);
    return millis;
  }

  private static String run(Path home, String... arguments)
      throws IOException, InterruptedException {
    ProcessBuilder command = new ProcessBuilder(LAUNCHER.toString()).redirectErrorStream(true);
    command.command().addAll(List.of(arguments));
    command.environment().keySet().removeIf(name -> name.startsWith("TOOLRACK_"));
    command.environment().put("TOOLRACK_HOME", home.toString());
    Process process = command.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    Measurement.check(process.waitFor() == 0, output);
    return output;
  }
}
