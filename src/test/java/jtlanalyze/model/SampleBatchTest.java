package jtlanalyze.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import org.junit.jupiter.api.Test;

class SampleBatchTest {
  private static final Sample SAMPLE =
      new Sample(
          1,
          2,
          3,
          "label",
          SampleRole.TRANSACTION,
          "500",
          SampleError.ofResponse("500", "down"),
          "Users",
          4,
          "host",
          5,
          6,
          7,
          8,
          9,
          10,
          11,
          12,
          ProjectedValues.NONE);

  @Test
  void retainsEveryComponentInColumns() {
    SampleColumns columns = new SampleBatch("a.jtl", 0, List.of(SAMPLE, SAMPLE)).getColumns();

    assertThat(new SampleBatch("a.jtl", 0, columns).getSamples()).containsExactly(SAMPLE, SAMPLE);
  }

  @Test
  void rejectsAccessAfterColumnsAreReused() {
    SampleColumns columns = new SampleColumns();
    columns.addSample(SAMPLE);
    SampleBatch batch = new SampleBatch("a.jtl", 0, columns);

    columns.clear();

    assertThatIllegalStateException().isThrownBy(batch::getSamples);
  }
}
