package dev.toolrack.benchmarks;

import dev.toolrack.json.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Prints figures as they come, and the ratios with their targets at the end. */
final class Report {
  private final Map<String, BigDecimal> ratios = new LinkedHashMap<>();
  private final List<String> rows = new ArrayList<>();

  void figure(String what, double value, String unit) {
    System.out.printf(Locale.ROOT, "  %-62s %,14.2f %s%n", what, value, unit);
  }

  void atMost(String key, double ratio, double target) {
    add(key, ratio, "at most " + target, ratio <= target);
  }

  void atLeast(String key, double ratio, double target) {
    add(key, ratio, "at least " + target, ratio >= target);
  }

  private void add(String key, double ratio, String target, boolean met) {
    ratios.put(key, BigDecimal.valueOf(ratio).setScale(3, RoundingMode.HALF_EVEN));
    rows.add(
        String.format(
            Locale.ROOT, "%-28s %8.3f  %-14s %s", key, ratio, target, met ? "met" : "MISSED"));
  }

  void finish(Path file) throws IOException {
    System.out.println();
    rows.forEach(System.out::println);
    Files.writeString(file, Json.write(ratios) + "\n");
  }
}
