package jtlanalyze.metric;

import static jtlanalyze.model.LabelKind.REQUEST;
import static jtlanalyze.model.LabelKind.SUB_RESULT;
import static jtlanalyze.model.LabelKind.TRANSACTION;
import static jtlanalyze.model.LabelKind.TRUNCATED_TRANSACTION;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.Set;
import java.util.regex.Pattern;
import jtlanalyze.model.TimeRange;
import org.junit.jupiter.api.Test;

class LabelTableTest {
  private final LabelTableBuilder transactionTableBuilder =
      new LabelTableBuilder()
          .addSample("Browse", TRANSACTION, 0, 400, true)
          .addSample("Checkout", TRANSACTION, 1000, 1000, false)
          .addSample("Checkout", TRUNCATED_TRANSACTION, 1500, 9000, true);

  @Test
  void computesNetTotalOverTransactionsWithoutRequests() {
    LabelTable table = transactionTableBuilder.build();
    assertThat(table.findNetTotalKind()).isEqualTo(TRANSACTION);
    assertThat(table.listNetTotalRows())
        .extracting(LabelStatistics::name)
        .containsExactly("Browse", "Checkout");
    assertThat(Metric.MEAN.computeValue(table.netTotal())).isEqualTo(700);
    assertThat(Metric.THROUGHPUT.computeValue(table.netTotal())).isEqualTo(1);
    assertThat(table.total().getSampleCount()).isEqualTo(1);
  }

  @Test
  void excludesTransactionsFromNetTotalOfPartialTest() {
    LabelTable table =
        LabelTable.of(transactionTableBuilder.buildRows(), Set.of(), TimeRange::getDurationMs);
    assertThat(table.netTotal().getSampleCount()).isZero();
  }

  @Test
  void excludesTransactionsFromNetTotalWithOneRequest() {
    LabelTable table =
        transactionTableBuilder
            .addSample("Home", REQUEST, 0, 30, true)
            .addSample("Home-0", SUB_RESULT, 0, 10, true)
            .build();
    assertThat(table.findNetTotalKind()).isEqualTo(REQUEST);
    assertThat(Metric.MEAN.computeValue(table.netTotal())).isEqualTo(30);
    assertThat(table.countSubResults()).isEqualTo(1);
    assertThat(table.total().getSampleCount()).isEqualTo(3);
  }

  @Test
  void matchesSeriesFilterAnywhereInLabelIgnoringCase() {
    AnalysisSettings settings =
        AnalysisSettings.createDefault(ZoneOffset.UTC).withSeriesFilter(Pattern.compile("OUT"));
    LabelTable table = transactionTableBuilder.build().withSeriesFilter(settings.seriesFilter());
    assertThat(table.findTopRowIndexes(10)).containsExactly(1);
    assertThat(table.netTotal().getSampleCount()).isEqualTo(2);
  }
}
