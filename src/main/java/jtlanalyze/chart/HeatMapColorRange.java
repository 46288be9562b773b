package jtlanalyze.chart;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import jtlanalyze.text.NumberFormatter;

/** The heat map color for counts from {@code minCount} to {@code maxCountExclusive}. */
public record HeatMapColorRange(long minCount, long maxCountExclusive, int color) {
  /**
   * Returns logarithmically spaced ranges, so that cells with low counts remain distinguishable.
   */
  public static List<HeatMapColorRange> computeRanges(Plot plot) {
    double maxCellCount =
        plot.renderedSeries().stream()
            .flatMapToDouble(series -> Arrays.stream(series.y()))
            .filter(Double::isFinite)
            .max()
            .orElse(1);
    List<Integer> colors = Palette.getHeatMapColors();
    long[] bounds =
        IntStream.rangeClosed(0, colors.size())
            .mapToLong(
                i ->
                    i == colors.size()
                        ? (long) maxCellCount + 1
                        : (long)
                            Axis.roundUpStep(Math.pow(maxCellCount, (double) i / colors.size())))
            .filter(bound -> (double) bound <= maxCellCount + 1)
            .distinct()
            .toArray();
    int rangeCount = bounds.length - 1;
    return IntStream.range(0, rangeCount)
        .mapToObj(
            i ->
                new HeatMapColorRange(
                    bounds[i], bounds[i + 1], colors.get((i + 1) * colors.size() / rangeCount - 1)))
        .toList();
  }

  public String formatLegend() {
    return maxCountExclusive == minCount + 1
        ? NumberFormatter.formatCount(minCount, "request")
        : NumberFormatter.formatInteger(minCount)
            + "–"
            + NumberFormatter.formatInteger(maxCountExclusive - 1);
  }
}
