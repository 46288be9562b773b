package jtlanalyze.chart.png;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Chart;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.title.TextTitle;
import org.junit.jupiter.api.Test;

class ClippedImageTest {
  @Test
  void excludesSpikeFromAxisAndAnnotatesItsValue() {
    Series series =
        Series.of(
            "a",
            Palette.SUCCESS_COLOR,
            IntStream.range(0, 60).asDoubleStream().toArray(),
            i -> i == 9 ? 30_000 : 100);
    Plot plot =
        Plot.of(
            Plot.Style.LINES,
            Axis.createIntegerAxis("x"),
            Axis.createDecimalAxis("Time (ms)"),
            List.of(series));

    JFreeChart image = PngChartRenderer.createJFreeChart(new Chart("a", "A", "", plot));

    assertThat(image.getXYPlot().getRangeAxis().getUpperBound()).isBetween(120.0, 130.0);
    assertThat(((TextTitle) image.getSubtitle(1)).getText()).contains("30,000 ms");
  }
}
