package jtlanalyze.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RadixSorterTest {
  @Property(seed = "1", tries = 300)
  void sortsPrefixByHighBits(@ForAll long seed) {
    Random random = new Random(seed);
    int valueShift = 1 + random.nextInt(31);
    long[] entries =
        random
            .ints(1 + random.nextInt(200))
            .mapToLong(bits -> (long) (bits >>> valueShift) << 32 | 5)
            .toArray();
    int length = random.nextInt(entries.length + 1);
    long[] expectedEntries = entries.clone();
    Arrays.sort(expectedEntries, 0, length);

    RadixSorter.sortByHighBits(entries, length);

    assertThat(entries).isEqualTo(expectedEntries);
  }
}
