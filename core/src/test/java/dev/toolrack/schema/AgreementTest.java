package dev.toolrack.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.toolrack.schema.cost.WorkBudget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class AgreementTest {
  private static final int SCHEMAS = Integer.getInteger("toolrack.schemas", 2_000);
  private static final int VALUES = 25;

  @Test
  void thePrecompiledPathVertxAndNetworkntAgree() {
    SchemaRegistry registry = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    List<String> disagreements = new ArrayList<>();
    int valid = 0;
    for (int seed = 0; seed < SCHEMAS; seed++) {
      Generator generator = new Generator(seed * 0x9E3779B97F4A7C15L);
      JsonNode document = generator.document();
      CompiledSchema ours = CompiledSchema.compile(document);
      Schema theirs = registry.getSchema(document);
      for (int i = 0; i < VALUES; i++) {
        JsonNode value = JsonNodeFactory.instance.objectNode().set("a", generator.value(3));
        List<Boolean> verdicts =
            List.of(
                new QuickCheck(ours, new WorkBudget()).accepts(ours.root(), value),
                ours.vertx().accepts(ours.root(), value, new WorkBudget()),
                ours.validate(value).isEmpty(),
                theirs.validate(value).isEmpty());
        valid += verdicts.get(0) ? 1 : 0;
        if (verdicts.contains(!verdicts.get(0))) {
          disagreements.add(verdicts + " " + document + " " + value);
        }
      }
    }

    assertThat(disagreements.stream().sorted(Comparator.comparing(String::length)).limit(8))
        .isEmpty();
    assertThat(valid).isBetween(SCHEMAS * VALUES / 4, SCHEMAS * VALUES * 3 / 4);
  }
}
