package jtlanalyze.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OutlierClippingTest {
  private static final Axis X_AXIS = Axis.createIntegerAxis("Threads");
  private static final Axis Y_AXIS = Axis.createDecimalAxis("Response time (ms)");

  @Test
  void clipsSpikeAboveHighestOtherPoint() {
    Plot plot = createPlot(createSeries(100, i -> i == 40 ? 30_000 : i == 7 ? 250 : 100));

    assertThat(OutlierClipping.findClipping(plot))
        .contains(new OutlierClipping(300, 1, 40, 30_000));
    assertThat(OutlierClipping.findClipping(plot).orElseThrow().formatNote(plot))
        .isEqualTo("Clipped (▲): 1 point of 30,000 ms at 40.");
  }

  @Test
  void clipsSpikeThatAllSeriesShare() {
    Plot plot =
        createPlot(
            createSeries(20, i -> i == 3 ? 9000 : 100), createSeries(20, i -> i == 3 ? 5000 : 50));

    assertThat(OutlierClipping.findClipping(plot)).contains(new OutlierClipping(120, 2, 3, 9000));
  }

  @Test
  void clipsSeriesOfOneSlowSample() {
    Plot plot =
        createPlot(createSeries(50, i -> 100), createSeries(50, i -> i == 0 ? 60_000 : Double.NaN));

    assertThat(OutlierClipping.findClipping(plot)).contains(new OutlierClipping(120, 1, 0, 60_000));
  }

  @Test
  void retainsSustainedDegradation() {
    assertThat(
            OutlierClipping.findClipping(
                createPlot(createSeries(100, i -> i >= 97 ? 30_000 : 100))))
        .isEmpty();
  }

  @Test
  void retainsOnlyNonzeroPoint() {
    assertThat(OutlierClipping.findClipping(createPlot(createSeries(100, i -> i == 40 ? 50 : 0))))
        .isEmpty();
  }

  @Test
  void retainsAllPointsOfShortSeries() {
    assertThat(
            OutlierClipping.findClipping(createPlot(createSeries(9, i -> i == 4 ? 30_000 : 100))))
        .isEmpty();
  }

  private static Series createSeries(int pointCount, IntToDoubleFunction yByIndex) {
    return Series.of(
        "a",
        Palette.SUCCESS_COLOR,
        IntStream.range(0, pointCount).asDoubleStream().toArray(),
        yByIndex);
  }

  private static Plot createPlot(Series... series) {
    return Plot.of(Plot.Style.LINES, X_AXIS, Y_AXIS, List.of(series));
  }
}
