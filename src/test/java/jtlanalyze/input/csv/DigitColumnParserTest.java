package jtlanalyze.input.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DigitColumnParserTest {
  private static final String OTHER_CHARACTERS = "/:-+. xé";

  @Property(seed = "1", tries = 500)
  void parsesEachFieldAsLongDoes(@ForAll long seed) {
    Random random = new Random(seed);
    int maxLength = 1 + random.nextInt(12);
    String prefix = random.nextBoolean() ? "17302605" : "";
    boolean hasOtherText = random.nextInt(3) == 0;
    List<String> fields =
        Stream.generate(() -> prefix + createField(random, maxLength, hasOtherText))
            .limit(1 + random.nextInt(40))
            .toList();
    FieldTable table = FieldTables.createColumn(fields);
    int fromRow = random.nextInt(fields.size());
    long[] values = new long[3 + fields.size() - fromRow];

    long bound = new DigitColumnParser().parseColumn(table, 0, fromRow, fields.size(), values, 3);

    long[] expectedValues =
        fields.stream()
            .skip(fromRow)
            .mapToLong(field -> field.matches("\\d{1,18}") ? Long.parseLong(field) : -1)
            .toArray();
    assertThat(Arrays.copyOfRange(values, 3, values.length)).isEqualTo(expectedValues);
    if (Arrays.stream(expectedValues).anyMatch(value -> value < 0)) {
      assertThat(bound).isNegative();
    } else {
      assertThat(bound).isGreaterThanOrEqualTo(Arrays.stream(expectedValues).max().orElseThrow());
    }
  }

  @Test
  void parsesAbsentColumnAsNotDigits() {
    long[] values = new long[1];

    assertThat(
            new DigitColumnParser()
                .parseColumn(FieldTables.createColumn(List.of("7")), -1, 0, 1, values, 0))
        .isNegative();
    assertThat(values).containsExactly(-1);
  }

  private static String createField(Random random, int maxLength, boolean hasOtherText) {
    StringBuilder field = new StringBuilder();
    for (int i = (hasOtherText ? 0 : 1) + random.nextInt(maxLength); i > 0; i--) {
      field.append(
          hasOtherText && random.nextInt(50) == 0
              ? OTHER_CHARACTERS.charAt(random.nextInt(OTHER_CHARACTERS.length()))
              : (char) ('0' + random.nextInt(10)));
    }
    return field.toString();
  }
}
