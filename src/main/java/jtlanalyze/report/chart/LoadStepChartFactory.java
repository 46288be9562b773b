package jtlanalyze.report.chart;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Chart;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import jtlanalyze.diagnosis.Diagnosis;
import jtlanalyze.diagnosis.load.Capacity;
import jtlanalyze.diagnosis.load.LoadPeriod;
import jtlanalyze.diagnosis.load.LoadStep;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.Metric;
import jtlanalyze.text.NumberFormatter;

/** Creates the charts of throughput and response time by load step. */
record LoadStepChartFactory(Diagnosis diagnosis, AnalysisSettings settings) {
  /** Returns no charts for fewer than two steps. */
  static List<Chart> createCharts(ChartContext context) {
    LoadStepChartFactory factory =
        new LoadStepChartFactory(context.getDiagnosis(), context.getAnalysis().settings());
    return context.getDiagnosis().loadSteps().size() < 2
        ? List.of()
        : List.of(
            new Chart(
                "load-steps",
                "Throughput by load step",
                "Successful requests rise with the load up to the capacity. Beyond it, their rate plateaus or failures increase.",
                factory.createThroughputPlot().withNote(context.formatNetTotalNote())),
            new Chart(
                "load-steps-response-time",
                "Response time by load step",
                "Percentiles stay flat while there is spare capacity, and rise once requests queue.",
                factory.createResponseTimePlot().withNote(context.formatNetTotalNote())));
  }

  /** The data file also has the mean of each server metric in each step. */
  private Plot createThroughputPlot() {
    boolean hasOutcomes = diagnosis.loadSteps().get(0).statistics().hasOutcomes();
    List<Series> series = new ArrayList<>();
    series.add(
        createSeries(
            hasOutcomes ? "Successes" : "Requests",
            Palette.SUCCESS_COLOR,
            LoadStep::computeSuccessThroughput));
    Series failures =
        createSeries(
            "Failures",
            Palette.FAILURE_COLOR,
            step ->
                step.statistics().failureTimes().getCount()
                    * 1000.0
                    / (double) step.period().getDurationMs());
    if (failures.computeSum() > 0) {
      series.add(failures);
    }
    List<Series> serverSeries =
        diagnosis.serverMetrics().stream()
            .map(
                metric ->
                    createSeries(
                        metric.getName(),
                        Palette.NEUTRAL_COLOR,
                        step -> metric.sliceByTime(step.period().toTimeRange()).computeMean()))
            .toList();
    return createPlot("Requests per second", series, serverSeries);
  }

  private Plot createResponseTimePlot() {
    List<Metric> metrics =
        diagnosis.loadSteps().get(0).statistics().hasDistribution()
            ? Metric.createPercentileMetrics(settings)
            : List.of(Metric.MEAN);
    return createPlot(
        "Response time (ms)",
        IntStream.range(0, metrics.size())
            .mapToObj(
                i ->
                    createSeries(
                        metrics.get(i).heading(),
                        Palette.getSeriesColor(i),
                        step -> metrics.get(i).computeValue(step.statistics())))
            .toList(),
        List.of());
  }

  /**
   * Renders the steps evenly spaced in time order, since a load can recur. Exports x as the load.
   */
  private Plot createPlot(
      String yTitle, List<Series> renderedSeries, List<Series> exportOnlySeries) {
    List<LoadPeriod> periods = diagnosis.loadSteps().stream().map(LoadStep::period).toList();
    boolean isRateDriven = periods.get(0).isRateDriven();
    double[] loads = periods.stream().mapToDouble(LoadPeriod::getLoad).toArray();
    Plot plot =
        Plot.of(
                Plot.Style.LINES,
                Axis.createCategoryAxis(
                    isRateDriven ? "Arrivals per second in each step" : "Threads in each step",
                    Arrays.stream(loads).mapToObj(NumberFormatter::formatSignificant).toList()),
                Axis.createDecimalAxis(yTitle),
                renderedSeries)
            .withExportedSeries(
                Stream.concat(renderedSeries.stream(), exportOnlySeries.stream())
                    .map(series -> Series.of(series.name(), series.color(), loads, series.y()))
                    .toList());
    Capacity capacity = diagnosis.capacity();
    return capacity == null
        ? plot
        : plot.withMarker(
            new Plot.Marker(
                periods.stream()
                    .map(LoadPeriod::startMs)
                    .toList()
                    .indexOf(capacity.step().period().startMs()),
                (capacity.isLimitReached() ? "Capacity: " : "No limit reached: ")
                    + NumberFormatter.formatSignificant(capacity.step().computeSuccessThroughput())
                    + " req/s",
                Palette.getSeriesColor(7)));
  }

  private Series createSeries(String name, int color, ToDoubleFunction<LoadStep> valueFunction) {
    List<LoadStep> steps = diagnosis.loadSteps();
    return Series.of(
        name,
        color,
        IntStream.range(0, steps.size()).asDoubleStream().toArray(),
        i -> valueFunction.applyAsDouble(steps.get(i)));
  }
}
