package jtlanalyze.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DictionaryColumnTest {
  private final DictionaryColumn<String> column = new DictionaryColumn<>();
  private final Object owner = new Object();

  @Test
  void retainsValuesAndCachedIdsAcrossBatches() {
    column.addValue("a");
    column.getCachedIds(owner)[0] = 7;

    column.startBatch();

    assertThat(column.addValue("b")).isEqualTo(1);
    assertThat(column.getCachedIds(owner)).startsWith(7, 0);
    assertThat(column.getCachedIds(new Object())).containsOnly(0);
  }

  @Test
  void discardsExpiredValuesAndCachedIdsAfterBatch() {
    Object generation = column.getGeneration();
    column.addValue("a");
    column.getCachedIds(owner)[0] = 7;
    column.expireValues();
    assertThat(column.getValueCount()).isEqualTo(1);

    column.startBatch();

    assertThat(column.getGeneration()).isNotEqualTo(generation);
    assertThat(column.addValue("b")).isZero();
    assertThat(column.getCachedIds(owner)).containsOnly(0);
  }
}
