package dev.toolrack.benchmarks;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.OutputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.toolrack.InputSchema;
import dev.toolrack.json.Json;
import java.io.UncheckedIOException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Validation of a parsed, valid value. networknt is asked for a bare verdict, its quickest way. */
@State(Scope.Benchmark)
public class ValidationBenchmark {
  private final Sides search = new Sides(Payloads.SEARCH_SCHEMA, Payloads.SEARCH);
  private final Sides order = new Sides(Payloads.ORDER_SCHEMA, Payloads.ORDER);

  private static final class Sides {
    final InputSchema ours;
    final Schema theirs;
    final JsonNode ourValue;
    final JsonNode theirValue;

    /** Each side gets the tree that its own parser makes. */
    Sides(String schema, String value) {
      ours = InputSchema.fromJson(schema);
      theirs =
          SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(schema);
      theirs.initializeValidators();
      ourValue = Json.parse(value);
      try {
        theirValue = new ObjectMapper().readTree(value);
      } catch (JsonProcessingException e) {
        throw new UncheckedIOException(e);
      }
      JsonNode invalid = Json.parse(value.replace(".99", ".99,\"extra\":1"));
      Measurement.check(!ours.validate(invalid).isEmpty(), "Toolrack accepts an extra property");
      Measurement.check(!theirs.validate(invalid, OutputFormat.BOOLEAN), "networknt accepts it");
    }

    void toolrack() {
      Measurement.check(ours.validate(ourValue).isEmpty(), "invalid");
    }

    void networknt() {
      Measurement.check(theirs.validate(theirValue, OutputFormat.BOOLEAN), "invalid");
    }
  }

  @Benchmark
  public void searchToolrack() {
    search.toolrack();
  }

  @Benchmark
  public void searchNetworknt() {
    search.networknt();
  }

  @Benchmark
  public void orderToolrack() {
    order.toolrack();
  }

  @Benchmark
  public void orderNetworknt() {
    order.networknt();
  }

  static void measure(Report report) throws Exception {
    Jmh times = Jmh.run(ValidationBenchmark.class, ".*", 1);
    double lowest = Double.MAX_VALUE;
    for (String payload : List.of("search", "order")) {
      double ours = times.nanos(payload + "Toolrack");
      double theirs = times.nanos(payload + "Networknt");
      report.figure(payload + ", Toolrack", ours, "ns");
      report.figure(payload + ", networknt", theirs, "ns");
      lowest = Math.min(lowest, theirs / ours);
    }
    report.atLeast("validate_vs_networknt", lowest, 3);
  }
}
