package jtlanalyze.report.chart;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import jtlanalyze.analysis.ChartAggregates;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import jtlanalyze.diagnosis.timing.PhaseTimes;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.Population;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;

/** Creates the plot of connect, server and download time, stacked for each label. */
final class PhasePlotFactory {
  private static final int MAX_BAR_COUNT = 10;

  private record Segment(String name, int color, ToDoubleFunction<PhaseTimes> durationFunction) {}

  private static final List<Segment> SEGMENTS =
      List.of(
          new Segment("Connect", Palette.getSeriesColor(1), PhaseTimes::connectMs),
          new Segment("Server", Palette.getSeriesColor(0), PhaseTimes::serverMs),
          new Segment("Download", Palette.getSeriesColor(2), PhaseTimes::downloadMs));

  private PhasePlotFactory() {}

  /**
   * Renders the slowest labels. Exports a series LABEL-PHASE for the {@link
   * ChartAggregates#MAX_LABEL_COUNT} slowest, whose x is the label's rank.
   */
  static Plot createPhasePlot(ChartContext context) {
    LabelTable labels = context.getAnalysis().labelTable();
    boolean includesSubResults = context.getAnalysis().settings().population() != Population.NET;
    Map<LabelKey, PhaseTimes> phaseTimes = context.getDiagnosis().phaseTimes();
    List<LabelKey> allLabels =
        LabelPhases.listSlowestFirst(phaseTimes, phases -> true).stream()
            .map(LabelPhases::label)
            .toList();
    List<LabelKey> selectedLabels =
        allLabels.stream()
            .filter(label -> includesSubResults || label.kind() != LabelKind.SUB_RESULT)
            .filter(
                label ->
                    labels.seriesFilter() == null
                        || labels.isDisplayed(
                            labels.rows().get(labels.findFirstRowIndex(label.name()))))
            .toList();
    List<LabelKey> renderedLabels = selectedLabels.stream().limit(MAX_BAR_COUNT).toList();
    double[] x = IntStream.range(0, renderedLabels.size()).asDoubleStream().toArray();
    return Plot.of(
            Plot.Style.STACKED_BARS,
            Axis.createCategoryAxis(
                "",
                renderedLabels.stream()
                    .map(label -> TextSanitizer.sanitizeName(label.name()))
                    .toList()),
            Axis.createDecimalAxis("Mean time of successes (ms)"),
            SEGMENTS.stream()
                .map(
                    segment ->
                        Series.of(
                            segment.name,
                            segment.color,
                            x,
                            i ->
                                segment.durationFunction.applyAsDouble(
                                    phaseTimes.get(renderedLabels.get(i)))))
                .toList())
        .withExportedSeries(
            ChartContext.createLazySeriesList(
                Math.min(allLabels.size(), ChartAggregates.MAX_LABEL_COUNT) * SEGMENTS.size(),
                i -> {
                  int rank = i / SEGMENTS.size();
                  Segment segment = SEGMENTS.get(i % SEGMENTS.size());
                  return Series.of(
                      allLabels.get(rank).name() + "-" + segment.name.toLowerCase(Locale.ROOT),
                      segment.color,
                      new double[] {rank},
                      new double[] {
                        segment.durationFunction.applyAsDouble(phaseTimes.get(allLabels.get(rank)))
                      });
                }))
        .withNote(
            renderedLabels.size() == selectedLabels.size()
                ? ""
                : "The "
                    + renderedLabels.size()
                    + " slowest of "
                    + NumberFormatter.formatCount(selectedLabels.size(), "label")
                    + (allLabels.size() > ChartAggregates.MAX_LABEL_COUNT
                        ? "; the data file has " + ChartAggregates.MAX_LABEL_COUNT + "."
                        : "."));
  }
}
