package jtlanalyze.metric;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import jtlanalyze.model.LabelKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabelViewTest {
  private final MetricRegistry registry =
      new MetricRegistry(AnalysisSettings.createDefault(ZoneOffset.UTC));
  private final LabelTable table =
      new LabelTableBuilder()
          .addSample("A", LabelKind.REQUEST, 0, 100, true)
          .addSample("B", LabelKind.REQUEST, 0, 5, false)
          .addSample("C", LabelKind.REQUEST, 0, 900, true)
          .addSample("C-0", LabelKind.SUB_RESULT, 0, 800, true)
          .addSample("T", LabelKind.TRANSACTION, 0, 2000, true)
          .build();

  @ParameterizedTest
  @CsvSource({
    "max, , T C C-0 A B",
    "ok.max, REQUEST, C A B",
    "apdex, REQUEST, B C A",
    "throughput, REQUEST, C A B",
    "count, REQUEST, A B C",
    "max, TRANSACTION, T"
  })
  void listsWorstRowsFirstAndUndefinedLast(
      String metricName, LabelKind kind, String expectedNames) {
    assertThat(
            table
                .withView(new LabelView(registry.findByRuleName(metricName).get(0), kind))
                .listViewRows())
        .extracting(LabelStatistics::name)
        .containsExactly(expectedNames.split(" "));
  }

  @Test
  void retainsWorstRowsWithTheirNameOrderIndexes() {
    LabelTable sortedTable = table.withView(new LabelView(Metric.MAX, LabelKind.REQUEST));
    assertThat(sortedTable.findTopRowIndexes(2)).containsExactly(0, 2);
    assertThat(sortedTable.sortRowIndexes(sortedTable.findTopRowIndexes(2))).containsExactly(2, 0);
    assertThat(sortedTable.countViewRows()).isEqualTo(3);
  }
}
