package jtlanalyze.bench.runner;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import jtlanalyze.bench.runner.BenchmarkResult.Success;
import jtlanalyze.bench.runner.CaseResults.DisplayUnit;
import jtlanalyze.output.document.Cell;
import jtlanalyze.output.document.DocumentWriter;
import jtlanalyze.output.document.Marker;
import jtlanalyze.output.document.Table;
import jtlanalyze.output.document.Table.Heading;
import jtlanalyze.output.document.TextDocumentWriter;
import jtlanalyze.output.document.TextStyle;
import jtlanalyze.text.NumberFormatter;

/** Renders benchmark results as text, with one table per class. */
public final class BenchmarkTextRenderer {
  private static final String NEAR_RESOLUTION_MARKER = "~";

  private BenchmarkTextRenderer() {}

  public static String renderText(List<BenchmarkResult> results, TextStyle style) {
    DocumentWriter document = new TextDocumentWriter(style);
    document.writeTitle(
        NumberFormatter.formatCount(results.size(), "benchmark"),
        List.of("Java " + Runtime.version(), "± is the 95 % confidence interval of the mean"));
    for (CaseResults caseResults : CaseResults.groupByClass(results)) {
      List<Success> rows = caseResults.benchmarks();
      document.writeHeading(
          caseResults.className(), caseResults.selectCallUnit().symbol() + " per call");
      document.writeTable(
          Table.of(
              createHeadings(),
              rows,
              rows.size(),
              benchmark -> createCells(caseResults, benchmark)));
      rows.stream()
          .filter(Success::isNearClockResolution)
          .findFirst()
          .ifPresent(benchmark -> document.writeNote(formatClockResolutionNote(benchmark)));
      document.writeBulletList(
          rows.stream().map(BenchmarkTextRenderer::formatGroupDurations).toList());
    }
    List<String> failureMessages =
        BenchmarkResult.filterFailures(results).stream()
            .map(BenchmarkResult.Failure::formatMessage)
            .toList();
    if (!failureMessages.isEmpty()) {
      document.writeHeading("Failed", "");
      document.writeBulletList(failureMessages);
    }
    return document.renderText();
  }

  private static List<Heading> createHeadings() {
    List<Heading> headings = new ArrayList<>();
    Collections.addAll(
        headings,
        Heading.createTextColumn("Benchmark"),
        Heading.createNumericColumn("Mean"),
        Heading.createNumericColumn("±"));
    Success.PERCENTILES.forEach(
        percentile ->
            headings.add(Heading.createNumericColumn(percentile.getHeading()).withDropPriority(1)));
    headings.add(Heading.createNumericColumn("Ratio"));
    return headings;
  }

  private static List<Cell> createCells(CaseResults caseResults, Success benchmark) {
    DisplayUnit unit = caseResults.selectCallUnit();
    List<Cell> cells = new ArrayList<>();
    cells.add(Cell.ofText(benchmark.parameters().methodName()));
    double meanNanos = benchmark.computeMeanNanos();
    cells.add(
        Cell.ofNumber(
            meanNanos,
            (benchmark.isNearClockResolution() ? NEAR_RESOLUTION_MARKER : "")
                + unit.formatDuration(meanNanos)));
    cells.add(createDurationCell(benchmark.computeMarginNanos(), unit));
    for (int i = 0; i < Success.PERCENTILES.size(); i++) {
      boolean hasTooFewSamples =
          Success.PERCENTILES.get(i).needsMoreSamples(benchmark.parameters().getCallCount());
      cells.add(
          createDurationCell(benchmark.percentileNanos()[i], unit)
              .withMarker(hasTooFewSamples ? Marker.EQUALS_MAX : null));
    }
    double ratio = caseResults.computeRatioToFastest(benchmark);
    cells.add(Cell.ofNumber(ratio, NumberFormatter.formatFixed(ratio, 2) + "×"));
    return cells;
  }

  private static Cell createDurationCell(double nanos, DisplayUnit unit) {
    return Cell.ofNumber(nanos, unit.formatDuration(nanos));
  }

  private static String formatGroupDurations(Success benchmark) {
    BenchmarkParameters parameters = benchmark.parameters();
    DisplayUnit unit =
        DisplayUnit.selectForDuration(benchmark.computeMeanNanos() * parameters.iterationCount());
    return (parameters.methodName()
            + ", "
            + NumberFormatter.formatCount(parameters.groupCount(), "group"))
        + (" of " + NumberFormatter.formatCount(parameters.iterationCount(), "call") + ": ")
        + Arrays.stream(benchmark.groupNanos()).mapToObj(unit::formatDuration).collect(joining(" "))
        + (" " + unit.symbol());
  }

  private static String formatClockResolutionNote(Success benchmark) {
    return NEAR_RESOLUTION_MARKER
        + " too close to the clock's resolution ("
        + NumberFormatter.formatInteger(benchmark.clockResolutionNanos())
        + " ns): do more work in each call, or use JMH";
  }
}
