package jtlanalyze.output.document;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jtlanalyze.stats.Histogram;
import jtlanalyze.text.NumberFormatter;

/** Renders small plots with Unicode block characters. */
public final class TextPlotRenderer {
  private static final String VERTICAL_BLOCKS = " ▁▂▃▄▅▆▇█";
  private static final String PARTIAL_HORIZONTAL_BLOCKS = "▏▎▍▌▋▊▉";
  private static final int MAX_BIN_COUNT = 10;
  private static final int MAX_BAR_WIDTH = 40;

  private final TextStyle style;

  public TextPlotRenderer(TextStyle style) {
    this.style = style;
  }

  /**
   * Renders {@code histogram} with bin bounds of 1, 2, 5, 10, 20 ms and so on, because response
   * times span orders of magnitude.
   */
  public List<String> renderHistogram(Histogram histogram) {
    List<Long> upperBoundsMs = new ArrayList<>();
    for (long boundMs = 1;
        upperBoundsMs.isEmpty() || upperBoundsMs.get(upperBoundsMs.size() - 1) < histogram.getMax();
        boundMs = computeNextBound(boundMs)) {
      if (boundMs >= histogram.getMin()) {
        upperBoundsMs.add(boundMs);
      }
    }
    // Merge the lowest bins to preserve the resolution of the upper tail.
    upperBoundsMs =
        upperBoundsMs.subList(
            Math.max(0, upperBoundsMs.size() - MAX_BIN_COUNT), upperBoundsMs.size());
    int[] binCounts = new int[upperBoundsMs.size()];
    for (int i = 0; i < binCounts.length; i++) {
      binCounts[i] =
          histogram.getCumulativeCount(upperBoundsMs.get(i))
              - (i == 0 ? 0 : histogram.getCumulativeCount(upperBoundsMs.get(i - 1)));
    }
    int maxBinCount = Arrays.stream(binCounts).max().orElseThrow();
    int boundWidth =
        NumberFormatter.formatInteger(upperBoundsMs.get(binCounts.length - 1)).length();
    int countWidth = NumberFormatter.formatInteger(maxBinCount).length();
    int barWidth =
        Math.max(1, Math.min(MAX_BAR_WIDTH, style.width() - boundWidth - countWidth - 24));
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < binCounts.length; i++) {
      lines.add(
          ("up to "
                  + padLeft(NumberFormatter.formatInteger(upperBoundsMs.get(i)), boundWidth)
                  + " ms "
                  + padLeft(NumberFormatter.formatInteger(binCounts[i]), countWidth + 1)
                  + padLeft(
                      NumberFormatter.formatPercent(100.0 * binCounts[i] / histogram.getCount()), 9)
                  + " "
                  + renderBar((double) binCounts[i] / maxBinCount * barWidth))
              .stripTrailing());
    }
    return lines;
  }

  /**
   * Renders one character per element of {@code values}. Adjacent values are averaged if they
   * exceed the line width.
   */
  public String renderSparkline(double[] values) {
    int availableWidth = style.width() - 2;
    int valuesPerCell = (values.length + availableWidth - 1) / availableWidth;
    double[] means = new double[(values.length + valuesPerCell - 1) / valuesPerCell];
    Arrays.setAll(
        means,
        i ->
            Arrays.stream(
                    values, i * valuesPerCell, Math.min(values.length, (i + 1) * valuesPerCell))
                .average()
                .orElse(0));
    double maxMean = Arrays.stream(means).max().orElse(0);
    StringBuilder sparkline = new StringBuilder();
    for (double mean : means) {
      sparkline.append(
          VERTICAL_BLOCKS.charAt(
              mean == 0 ? 0 : (int) Math.max(1, Math.round(mean / maxMean * 8))));
    }
    return style.applyColor(TextStyle.AnsiColor.BAR, sparkline.toString());
  }

  private String renderBar(double widthInCells) {
    int widthInEighths = (int) Math.ceil(widthInCells * 8);
    String bar =
        "█".repeat(widthInEighths / 8)
            + (widthInEighths % 8 == 0
                ? ""
                : PARTIAL_HORIZONTAL_BLOCKS.charAt(widthInEighths % 8 - 1));
    return bar.isEmpty() ? "" : style.applyColor(TextStyle.AnsiColor.BAR, bar);
  }

  private static long computeNextBound(long boundMs) {
    return Long.toString(boundMs).startsWith("2") ? boundMs / 2 * 5 : boundMs * 2;
  }

  private static String padLeft(String text, int width) {
    return " ".repeat(Math.max(0, width - text.length())) + text;
  }
}
