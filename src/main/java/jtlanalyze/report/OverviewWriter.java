package jtlanalyze.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.finding.Findings;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.gate.GateEvaluation;
import jtlanalyze.metric.Population;
import jtlanalyze.output.document.DocumentWriter;
import jtlanalyze.output.document.FindingItem;
import jtlanalyze.output.document.Table;

/** Writes the sections common to the text, Markdown and HTML reports. */
public final class OverviewWriter {
  private OverviewWriter() {}

  /** Writes the title, the filters and, if gates are configured, the gate results. */
  public static void writeTitleAndGates(AnalysisReport report, DocumentWriter writer) {
    writer.writeTitle(report.title(), report.formatMetadata());
    writer.writeNote(report.analysis().settings().metadata().formatEntries());
    writer.writeNote(report.formatFilters().isEmpty() ? "" : "Filters: " + report.formatFilters());
    writer.writeNote(report.formatSeriesFilterNote());
    writer.writeNote(report.formatLabelViewNote());
    GateEvaluation gateEvaluation = report.gateEvaluation();
    if (gateEvaluation.hasGates()) {
      writer.writeStatus(gateEvaluation.getStatus(), gateEvaluation.formatHeadline());
    } else if (gateEvaluation.hasResults()) {
      writer.writeNote(gateEvaluation.formatHeadline());
    }
    if (gateEvaluation.hasResults()) {
      writer.writeCheckTable(
          ReportTableFactory.createGateTable(gateEvaluation, writer.getRowLimit(20)));
      writer.writeBulletList(Diagnostic.formatMessages(gateEvaluation.listAllIssues()));
    }
  }

  /** Writes the run table (for multiple runs), the warnings, the findings and the totals. */
  public static void writeSummary(
      AnalysisReport report, DocumentWriter writer, boolean includeWarnings) {
    Analysis analysis = report.analysis();
    ReportTableFactory tableFactory = new ReportTableFactory(analysis);
    if (analysis.populationBreakdowns().runs().size() > 1) {
      writer.writeHeading("Runs", formatPopulationSubtitle(analysis));
      writer.writeTable(tableFactory.createRunTable(writer.getRowLimit(12)));
    }
    if (includeWarnings && !analysis.warnings().isEmpty()) {
      writer.writeHeading("Warnings", "");
      writer.writeBulletList(Diagnostic.formatMessages(analysis.warnings()));
    }
    if (!report.findings().messages().isEmpty()) {
      writer.writeHeading("Findings", "");
      writer.writeFindings(createFindingItems(report.findings()));
    }
    writer.writeHeading(
        analysis.labelTable().isNetTotalOverTransactions() ? "All transactions" : "All requests",
        report.formatUnitsNote());
    writer.writeTable(tableFactory.createTotalsTable());
    writer.writeNote(report.formatTotalsNote());
  }

  private static List<FindingItem> createFindingItems(Findings findings) {
    List<FindingItem> items = new ArrayList<>();
    for (Finding finding : findings.items()) {
      items.add(
          new FindingItem(
              findings.messages().get(items.size()),
              finding.getChartName(),
              finding.findTimeRange().orElse(null)));
    }
    return items;
  }

  public static void writeThreadGroups(Analysis analysis, DocumentWriter writer) {
    if (analysis.populationBreakdowns().threadGroups().size() > 0) {
      writer.writeHeading("Thread groups", formatPopulationSubtitle(analysis));
      writer.writeTable(
          new ReportTableFactory(analysis).createThreadGroupTable(writer.getRowLimit(10)));
    }
  }

  /** Writes the title, the gate results, the summary, the label table and the thread groups. */
  static void writeOverview(AnalysisReport report, DocumentWriter writer, boolean includeWarnings) {
    writeTitleAndGates(report, writer);
    writeSummary(report, writer, includeWarnings);
    DiagnosisWriter diagnosisWriter =
        new DiagnosisWriter(report.analysis(), report.diagnosis(), writer, false);
    diagnosisWriter.writeLoadSections();
    Table labelTable =
        new ReportTableFactory(report.analysis()).createLabelTable(writer.getRowLimit(30));
    writer.writeHeading(
        "Labels",
        labelTable.omittedRowCount() > 0
                && report.analysis().labelTable().view().sortMetric() == null
            ? "those that took the most time or failed most"
            : "");
    writer.writeTable(labelTable);
    writeThreadGroups(report.analysis(), writer);
    diagnosisWriter.writeDetailSections();
  }

  /**
   * Writes the error table through {@code tableWriter}, so that a format can use a separate layout
   * for long messages.
   */
  static void writeErrors(
      AnalysisReport report, DocumentWriter writer, Consumer<Table> tableWriter) {
    Analysis analysis = report.analysis();
    if (!analysis.errors().isEmpty()) {
      writer.writeHeading("Errors", formatPopulationSubtitle(analysis));
      tableWriter.accept(
          new ErrorTableFactory(analysis, report.diagnosis()).createTable(writer.getRowLimit(6)));
    }
  }

  /** Names the total that the population's tables sum to; empty if both totals are equal. */
  static String formatPopulationSubtitle(Analysis analysis) {
    if (!analysis.labelTable().hasDistinctNetTotal()) {
      return "";
    }
    return analysis.settings().population() == Population.NET ? "net total" : "JMeter's Total";
  }
}
