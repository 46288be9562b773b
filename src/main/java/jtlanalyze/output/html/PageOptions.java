package jtlanalyze.output.html;

import java.util.Set;
import jtlanalyze.output.ChartFileWriter;

/**
 * The chart options of a self-contained page.
 *
 * @param chartNames the charts that {@code --charts} selects; empty for a page without charts
 */
public record PageOptions(ChartFileWriter chartWriter, Set<String> chartNames) {
  public boolean hasCharts() {
    return !chartNames.isEmpty();
  }
}
