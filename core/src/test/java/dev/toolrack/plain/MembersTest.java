package dev.toolrack.plain;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class MembersTest {
  @Test
  void behavesAsAnOrderedHashMapOnBothSidesOfItsLimit() {
    Random random = new Random(8);
    // "Aa" and "BB" have one hash code.
    List<String> names = List.of("Aa", "BB", "", "c", "d", "e", "f", "g", "h", "i", "j");
    for (int run = 0; run < 300; run++) {
      Map<String, JsonNode> ours = new Members();
      Map<String, JsonNode> theirs = new LinkedHashMap<>();
      for (int step = 0; step < 40; step++) {
        String name = names.get(random.nextInt(names.size()));
        JsonNode value = IntNode.valueOf(random.nextInt(9));
        Function<Map<String, JsonNode>, Object> action =
            switch (random.nextInt(9)) {
              case 0 -> map -> map.remove(name);
              case 1 -> map -> map.values().removeIf(value::equals);
              case 2 ->
                  map -> map.entrySet().stream().findFirst().map(entry -> entry.setValue(value));
              case 3 -> map -> List.of(map.containsKey(name), map.getOrDefault(name, value));
              default -> map -> map.put(name, value);
            };
        assertThat(action.apply(ours)).isEqualTo(action.apply(theirs));
        assertThat(ours).containsExactlyEntriesOf(theirs).hasSameHashCodeAs(theirs);
      }
    }
  }
}
