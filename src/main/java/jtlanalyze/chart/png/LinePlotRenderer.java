package jtlanalyze.chart.png;

import com.carrotsearch.hppc.DoubleArrayList;
import java.awt.Color;
import java.awt.Polygon;
import java.awt.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import jtlanalyze.chart.TimeAxis;
import org.jfree.chart.renderer.xy.XYAreaRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.DefaultXYDataset;

/** Renders lines, points and stacked areas. */
final class LinePlotRenderer {
  /** A line with at most this many points has a marker on every point. */
  private static final int MAX_POINTS_WITH_MARKERS = 30;

  private static final int DENSE_SERIES_POINT_THRESHOLD = 300;

  private LinePlotRenderer() {}

  /** Draws a point above {@code yLimit}, which may be infinite, as a triangle at that value. */
  static void drawLinesOrPoints(Plot plot, double yLimit, PlotBuilder plotBuilder) {
    boolean hasLines = plot.style() == Plot.Style.LINES;
    List<Series> nonEmptySeries = plot.renderedSeries().stream().filter(Series::hasPoints).toList();
    List<double[][]> seriesCoordinates =
        nonEmptySeries.stream()
            .map(
                series ->
                    computeCoordinates(
                        plot.xAxis(),
                        series.x(),
                        Arrays.stream(series.y()).map(y -> Math.min(y, yLimit)).toArray(),
                        Double.NaN,
                        plotBuilder))
            .toList();
    XYLineAndShapeRenderer renderer = new MarkedPointRenderer(hasLines, yLimit, seriesCoordinates);
    renderer.setDrawSeriesLineAsPath(true);
    renderer.setDrawOutlines(false);
    DefaultXYDataset dataset = new DefaultXYDataset();
    for (int i = 0; i < nonEmptySeries.size(); i++) {
      Series series = nonEmptySeries.get(i);
      boolean isDense = series.x().length > DENSE_SERIES_POINT_THRESHOLD;
      dataset.addSeries(i, seriesCoordinates.get(i));
      renderer.setSeriesPaint(
          i,
          hasLines
              ? new Color(series.color())
              : ChartTheme.createTranslucentColor(series.color(), 200));
      renderer.setSeriesStroke(
          i,
          ChartTheme.createLineStroke(
              isDense && nonEmptySeries.size() > 2 ? 1.2f : 1.7f, series.dashStyle()));
      boolean hasSinglePoint = Arrays.stream(series.y()).filter(Double::isFinite).count() == 1;
      renderer.setSeriesShape(
          i, PlotBuilder.createCircle(hasSinglePoint ? 8 : (hasLines ? 5 : 7) - (isDense ? 2 : 0)));
      plotBuilder.addToLegend(
          series, hasLines ? PlotBuilder.LegendSymbol.LINE : PlotBuilder.LegendSymbol.DOT);
    }
    plotBuilder.addLayer(dataset, renderer);
    plotBuilder.yRange.includePosition(0);
    if (plot.xAxis() instanceof Axis.CategoryAxis || !hasLines) {
      plotBuilder.xRange.includePosition(plot.xAxis() instanceof Axis.CategoryAxis ? -0.2 : 0);
    }
    if (plot.xAxis() instanceof Axis.PercentileAxis) {
      plotBuilder.xRange.includePosition(0);
      plotBuilder.xRange.includePosition(1);
    } else if (plotBuilder.xRange.max == 0) {
      // Centers a plot that has a single bucket.
      plotBuilder.xRange.includePosition(-1);
      plotBuilder.xRange.includePosition(1);
    }
    plotBuilder.xRange.addMargins(hasLines ? 0.01 : 0.03);
    plotBuilder.yRange.addMargins(0.05);
    // Extends the range below 0 so that points at y = 0 are not clipped.
    plotBuilder.yRange.includePosition(-0.012 * plotBuilder.yRange.max);
  }

  static void drawStackedAreas(Plot plot, PlotBuilder plotBuilder) {
    XYAreaRenderer renderer = new XYAreaRenderer();
    DefaultXYDataset dataset = new DefaultXYDataset();
    List<Series> cumulativeSeries = new ArrayList<>();
    for (Series series : plot.renderedSeries()) {
      cumulativeSeries.add(
          0, cumulativeSeries.isEmpty() ? series : series.addSeries(cumulativeSeries.get(0)));
      plotBuilder.addToLegend(series, PlotBuilder.LegendSymbol.SQUARE);
    }
    // Descending order of cumulative value: each area is painted over the previous one.
    for (int i = 0; i < cumulativeSeries.size(); i++) {
      double[] yValues =
          Arrays.stream(cumulativeSeries.get(i).y())
              .map(yValue -> Double.isNaN(yValue) ? 0 : yValue)
              .toArray();
      dataset.addSeries(
          i,
          computeCoordinates(plot.xAxis(), cumulativeSeries.get(i).x(), yValues, 0, plotBuilder));
      renderer.setSeriesPaint(i, new Color(cumulativeSeries.get(i).color()));
    }
    plotBuilder.addLayer(dataset, renderer);
    plotBuilder.yRange.includePosition(0);
    plotBuilder.xRange.addMargins(0.01);
    plotBuilder.yRange.addMargins(0.05);
  }

  /**
   * Returns the x positions and y values, with an extra point at {@code yAtGap} on each side of
   * every axis gap.
   */
  private static double[][] computeCoordinates(
      Axis axis, double[] x, double[] y, double yAtGap, PlotBuilder plotBuilder) {
    DoubleArrayList positions = new DoubleArrayList(x.length);
    DoubleArrayList yValues = new DoubleArrayList(x.length);
    for (int i = 0; i < x.length; i++) {
      double position = axis.computePosition(x[i]);
      if (i > 0 && axis.hasGapBetween(x[i - 1], x[i])) {
        positions.add(axis.computePosition(x[i - 1]), position);
        yValues.add(yAtGap, yAtGap);
      }
      positions.add(position);
      yValues.add(y[i]);
      // A time axis includes buckets with NaN values, so all time charts have the same x range.
      plotBuilder.xRange.includePosition(
          Double.isNaN(y[i]) && !(axis instanceof TimeAxis) ? Double.NaN : position);
      plotBuilder.yRange.includePosition(y[i]);
    }
    if (x.length == 1 && yAtGap == 0) {
      // A single point would produce an area of zero width.
      positions.add(positions.get(0) + 1);
      yValues.add(y[0]);
    }
    return new double[][] {positions.toArray(), yValues.toArray()};
  }

  /**
   * Marks each clipped point, and each point whose neighbors are both NaN, since it has no line
   * segment.
   */
  @SuppressWarnings("serial") // Charts are never serialized.
  private static final class MarkedPointRenderer extends XYLineAndShapeRenderer {
    private static final Shape CLIPPED_POINT_SHAPE =
        new Polygon(new int[] {0, 6, -6}, new int[] {-8, 3, 3}, 3);

    private final double yLimit;
    private final boolean hasLines;
    private final List<double[][]> seriesCoordinates;

    MarkedPointRenderer(boolean hasLines, double yLimit, List<double[][]> seriesCoordinates) {
      super(hasLines, true);
      this.yLimit = yLimit;
      this.hasLines = hasLines;
      this.seriesCoordinates = seriesCoordinates;
    }

    @Override
    public Shape getItemShape(int seriesIndex, int itemIndex) {
      return seriesCoordinates.get(seriesIndex)[1][itemIndex] >= yLimit
          ? CLIPPED_POINT_SHAPE
          : super.getItemShape(seriesIndex, itemIndex);
    }

    @Override
    public boolean getItemShapeVisible(int seriesIndex, int itemIndex) {
      double[] y = seriesCoordinates.get(seriesIndex)[1];
      return !hasLines
          || y[itemIndex] >= yLimit
          || y.length <= MAX_POINTS_WITH_MARKERS
          || ((itemIndex == 0 || Double.isNaN(y[itemIndex - 1]))
              && (itemIndex == y.length - 1 || Double.isNaN(y[itemIndex + 1])));
    }
  }
}
