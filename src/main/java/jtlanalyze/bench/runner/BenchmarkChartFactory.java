package jtlanalyze.bench.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLEncoder;
import java.util.List;
import java.util.stream.IntStream;
import jtlanalyze.bench.runner.BenchmarkResult.Success;
import jtlanalyze.bench.runner.CaseResults.DisplayUnit;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Chart;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;

/** Creates one bar chart per benchmark class, with one bar per mean call duration. */
public final class BenchmarkChartFactory {
  private BenchmarkChartFactory() {}

  public static List<Chart> createCharts(List<BenchmarkResult> results) {
    return CaseResults.groupByClass(results).stream()
        .map(BenchmarkChartFactory::createChart)
        .toList();
  }

  private static Chart createChart(CaseResults caseResults) {
    List<Success> benchmarks = caseResults.benchmarks();
    DisplayUnit unit = caseResults.selectCallUnit();
    double[] xValues = IntStream.range(0, benchmarks.size()).asDoubleStream().toArray();
    Series meanSeries =
        Series.of(
                "Mean",
                Palette.SUCCESS_COLOR,
                xValues,
                i -> benchmarks.get(i).computeMeanNanos() / unit.nanosPerUnit())
            .withLegend("Mean, with its 95 % confidence interval")
            .withErrorBars(
                computeErrorBarBounds(caseResults, -1), computeErrorBarBounds(caseResults, 1));
    Plot plot =
        Plot.of(
            Plot.Style.BARS,
            Axis.createCategoryAxis(
                "",
                benchmarks.stream().map(benchmark -> benchmark.parameters().methodName()).toList()),
            Axis.createDecimalAxis("Time per call (" + unit.symbol() + ")"),
            List.of(meanSeries));
    String nearResolutionNames =
        benchmarks.stream()
            .filter(Success::isNearClockResolution)
            .map(benchmark -> benchmark.parameters().methodName())
            .collect(joining(", "));
    return new Chart(
        URLEncoder.encode(caseResults.className(), UTF_8),
        caseResults.className(),
        "Mean time per call; lower is better.",
        plot.withNote(
            nearResolutionNames.isEmpty()
                ? ""
                : "Near the clock resolution: " + nearResolutionNames));
  }

  private static double[] computeErrorBarBounds(CaseResults caseResults, int sign) {
    return caseResults.benchmarks().stream()
        .mapToDouble(
            benchmark ->
                Math.max(0, benchmark.computeMeanNanos() + sign * benchmark.computeMarginNanos()))
        .map(nanos -> nanos / caseResults.selectCallUnit().nanosPerUnit())
        .toArray();
  }
}
