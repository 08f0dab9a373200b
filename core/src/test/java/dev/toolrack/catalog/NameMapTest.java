package dev.toolrack.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NameMapTest {
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void everyVersionAgreesWithATreeMap(long seed) {
    Random random = new Random(seed);
    List<String> keys = keys();
    NameMap<Integer> map = new NameMap<>();
    Map<String, Integer> model = new TreeMap<>();
    Map<NameMap<Integer>, Map<String, Integer>> versions = new IdentityHashMap<>();
    for (int step = 0; step < 10_000; step++) {
      String key = keys.get(random.nextInt(keys.size()));
      // It grows for the first half, then drains.
      Integer value = random.nextInt(10) < (step < 5_000 ? 3 : 10) ? null : step;
      map = map.with(key, value);
      model.compute(key, (k, old) -> value);
      assertThat(map.get(key)).isEqualTo(value);
      if (step % 250 == 0) {
        versions.put(map, new TreeMap<>(model));
      }
    }

    versions.forEach(
        (version, expected) -> {
          List<String> visited = new ArrayList<>();
          version.forEach((key, value) -> visited.add(key));
          assertThat(visited).hasSize(expected.size());
          assertThat(version.sorted()).isEqualTo(expected);
          keys.forEach(key -> assertThat(version.get(key)).isEqualTo(expected.get(key)));
        });
  }

  private static List<String> keys() {
    List<String> keys = new ArrayList<>();
    IntStream.range(0, 400).forEach(i -> keys.add("tool_" + i));
    // "Aa" and "BB" have the same hash, so these 32 collide.
    IntStream.range(32, 64)
        .forEach(i -> keys.add(Integer.toBinaryString(i).replace("0", "Aa").replace("1", "BB")));
    // These hashes differ only in the two bits that the last level reads.
    LongStream.range(0, 4).forEach(top -> keys.add(withHash(top << 30)));
    return keys;
  }

  private static String withHash(long hash) {
    return hash == 0 ? "" : withHash(hash / 31) + (char) (hash % 31);
  }
}
