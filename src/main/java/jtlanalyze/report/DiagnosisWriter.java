package jtlanalyze.report;

import java.util.stream.IntStream;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.ChartAggregates;
import jtlanalyze.diagnosis.Diagnosis;
import jtlanalyze.diagnosis.DiagnosisOptions;
import jtlanalyze.diagnosis.timing.PhaseTimes;
import jtlanalyze.output.CsvOutput;
import jtlanalyze.output.ReportOutput;
import jtlanalyze.output.document.DocumentWriter;
import jtlanalyze.output.document.Table;
import jtlanalyze.stats.Histogram;
import jtlanalyze.stats.Percentile;
import jtlanalyze.stats.PercentileMethod;

/**
 * Writes the sections of a {@link Diagnosis}.
 *
 * @param includesAll false to omit the sections that have no outliers and were not requested
 */
record DiagnosisWriter(
    Analysis analysis, Diagnosis diagnosis, DocumentWriter writer, boolean includesAll) {
  /** The slowest request is an outlier if it exceeds TP99 by this factor. */
  private static final double MIN_OUTLIER_FACTOR = 3;

  /** A label is listed if connecting and downloading account for this fraction of its time. */
  private static final double MIN_NETWORK_FRACTION = 0.25;

  private static final double MIN_NOTABLE_MS = 10;

  /** Writes the load steps and the target rates. */
  void writeLoadSections() {
    if (diagnosis.loadSteps().size() > 1 || !diagnosis.options().sloRules().isEmpty()) {
      writeSection(
          "Load steps",
          "times in ms" + (diagnosis.serverMetrics().isEmpty() ? "" : "; mean server metrics"),
          createTableFactory().createStepTable(writer.getRowLimit(20)));
    }
    writeSection(
        "Target rate",
        "corr. is corrected for coordinated omission",
        createTableFactory().createTargetRateTable(writer.getRowLimit(20)));
  }

  /** Writes the sections that locate slow responses. */
  void writeDetailSections() {
    DiagnosisTableFactory tables = createTableFactory();
    diagnosis
        .breakdowns()
        .forEach(
            (columnName, breakdown) ->
                writeSection(
                    "By " + columnName,
                    "net total",
                    tables.createBreakdownTable(columnName, breakdown, writer.getRowLimit(20))));
    writeSection(
        "Server metrics",
        "during the test",
        tables.createServerMetricTable(writer.getRowLimit(12)));
    writeSection(
        "Phases",
        "mean ms of successes",
        tables.createPhaseTable(
            phases -> includesAll || isNetworkBound(phases),
            includesAll ? ChartAggregates.MAX_LABEL_COUNT : writer.getRowLimit(5)));
    Table transactionTree =
        new TransactionTreeFactory(analysis, diagnosis).createTable(writer.getRowLimit(12));
    if (!transactionTree.rows().isEmpty()) {
      writer.writeHeading("Transactions", "");
      writer.writeTreeTable(transactionTree);
    }
    boolean isSlowestRequested =
        diagnosis.options().slowestCount() != DiagnosisOptions.DEFAULT_SLOWEST_COUNT
            || !diagnosis.options().shownColumns().isEmpty();
    if (includesAll || isSlowestRequested || hasOutlier()) {
      writeSection(
          "Slowest requests",
          "ms",
          tables.createSlowestTable(
              isSlowestRequested ? Table.UNLIMITED_ROWS : writer.getRowLimit(5)));
    }
  }

  /** Writes the tables that no chart's data file covers to data/NAME.csv. */
  static void writeDataFiles(Analysis analysis, Diagnosis diagnosis, ReportOutput output) {
    DiagnosisTableFactory tables = new DiagnosisTableFactory(analysis, diagnosis);
    writeDataFile("slowest-samples", tables.createSlowestTable(Table.UNLIMITED_ROWS), output);
    writeDataFile(
        "transaction-children",
        new TransactionTreeFactory(analysis, diagnosis).createTable(Table.UNLIMITED_ROWS),
        output);
    writeDataFile("target-rates", tables.createTargetRateTable(Table.UNLIMITED_ROWS), output);
  }

  private static void writeDataFile(String name, Table table, ReportOutput output) {
    if (!table.rows().isEmpty()) {
      output.writeText(
          "data/" + name + ".csv",
          CsvOutput.renderCsv(
              table.headings().stream()
                  .map(heading -> CsvOutput.escapeText(heading.text()))
                  .toList(),
              csv ->
                  table
                      .rows()
                      .forEach(
                          row ->
                              csv.writeRow(
                                  IntStream.range(0, row.size())
                                      .mapToObj(
                                          i ->
                                              table.headings().get(i).numeric()
                                                  ? CsvOutput.formatNumber(row.get(i).sortValue())
                                                  : CsvOutput.escapeText(row.get(i).text()))
                                      .toArray(String[]::new)))));
    }
  }

  private DiagnosisTableFactory createTableFactory() {
    return new DiagnosisTableFactory(analysis, diagnosis);
  }

  private void writeSection(String heading, String subtitle, Table table) {
    if (!table.rows().isEmpty()) {
      writer.writeHeading(heading, subtitle);
      writer.writeTable(table);
    }
  }

  private boolean hasOutlier() {
    Histogram times = analysis.getNetTotal().elapsedTimes();
    return times.getMax()
        >= MIN_OUTLIER_FACTOR
            * Math.max(
                MIN_NOTABLE_MS, PercentileMethod.EXACT.computePercentile(times, Percentile.P99));
  }

  private static boolean isNetworkBound(PhaseTimes phases) {
    return phases.connectMs() + phases.downloadMs()
        >= Math.max(MIN_NOTABLE_MS, MIN_NETWORK_FRACTION * phases.computeTotalMs());
  }
}
