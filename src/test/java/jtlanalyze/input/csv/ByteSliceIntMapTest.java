package jtlanalyze.input.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ByteSliceIntMapTest {
  /** The keys differ in few bytes, at any position, so that no part of a key can be ignored. */
  @Property(seed = "1", tries = 60)
  void returnsSameValuesAsHashMap(@ForAll long seed) {
    Random random = new Random(seed);
    ByteSliceIntMap map = new ByteSliceIntMap(Integer.MAX_VALUE);
    Map<String, Integer> expectedValues = new HashMap<>();
    for (int round = 0; round < 8; round++) {
      List<String> keys = Stream.generate(() -> createKey(random)).limit(300).toList();
      int[] values = new int[keys.size()];

      boolean hasAbsentKey =
          map.getAll(FieldTables.createColumn(keys), 0, 0, keys.size(), values, 0);

      assertThat(values)
          .isEqualTo(
              keys.stream()
                  .mapToInt(key -> expectedValues.getOrDefault(key, ByteSliceIntMap.ABSENT))
                  .toArray());
      assertThat(hasAbsentKey).isEqualTo(!expectedValues.keySet().containsAll(keys));
      for (String key : keys) {
        if (expectedValues.putIfAbsent(key, expectedValues.size()) == null) {
          map.put(FieldTables.createSlice(key), expectedValues.get(key));
        }
        assertThat(map.get(FieldTables.createSlice(key))).isEqualTo(expectedValues.get(key));
      }
    }
  }

  @Test
  void isEmptyAfterFullMapIsCleared() {
    ByteSliceIntMap map = new ByteSliceIntMap(1000);
    map.put(FieldTables.createSlice("a"), 7);
    assertThat(map.isFull()).isFalse();
    map.put(FieldTables.createSlice("b".repeat(1000)), 8);
    assertThat(map.isFull()).isTrue();

    map.clear();

    assertThat(map.isFull()).isFalse();
    assertThat(map.get(FieldTables.createSlice("a"))).isEqualTo(ByteSliceIntMap.ABSENT);
  }

  private static String createKey(Random random) {
    char[] key = "a".repeat(random.nextInt(40)).toCharArray();
    for (int i = random.nextInt(3); i > 0 && key.length > 0; i--) {
      key[random.nextInt(key.length)] = 'b';
    }
    return new String(key);
  }
}
