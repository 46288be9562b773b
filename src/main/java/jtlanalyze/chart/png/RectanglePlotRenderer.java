package jtlanalyze.chart.png;

import java.awt.Color;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.HeatMapColorRange;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.data.xy.DefaultIntervalXYDataset;

/** Renders the plot styles that consist of rectangles: columns, bars and heat maps. */
final class RectanglePlotRenderer {
  private static final double BAR_HALF_WIDTH = 0.32;

  private final PlotBuilder plotBuilder;
  private final DefaultIntervalXYDataset dataset = new DefaultIntervalXYDataset();
  private final XYBarRenderer renderer = new XYBarRenderer();
  private final List<double[]> pendingRectangles = new ArrayList<>();

  RectanglePlotRenderer(PlotBuilder plotBuilder) {
    this.plotBuilder = plotBuilder;
    renderer.setUseYInterval(true);
    renderer.setShadowVisible(false);
    renderer.setBarPainter(new StandardXYBarPainter());
  }

  void drawColumns(Plot plot) {
    double[] x = plot.renderedSeries().get(0).x();
    double columnWidth = x.length > 1 ? x[1] - x[0] : 1;
    double[] stackHeights = new double[x.length];
    for (Series series : plot.renderedSeries()) {
      for (int i = 0; i < x.length; i++) {
        double bottom = stackHeights[i];
        stackHeights[i] += Double.isNaN(series.y()[i]) ? 0 : series.y()[i];
        addRectangle(x[i], x[i] + columnWidth * 0.9, bottom, stackHeights[i]);
      }
      flushSeries(series.color());
      plotBuilder.addToLegend(series, PlotBuilder.LegendSymbol.SQUARE);
    }
    plotBuilder.addLayer(dataset, renderer);
    plotBuilder.xRange.addMargins(0.01);
    plotBuilder.yRange.addMargins(0.05);
  }

  void drawBars(Plot plot) {
    XYErrorRenderer errorBarRenderer = new XYErrorRenderer();
    errorBarRenderer.setDrawXError(false);
    errorBarRenderer.setDefaultShapesVisible(false);
    errorBarRenderer.setErrorPaint(ChartTheme.TEXT_COLOR);
    errorBarRenderer.setErrorStroke(ChartTheme.THIN_STROKE);
    errorBarRenderer.setCapLength(8);
    DefaultIntervalXYDataset errorBarDataset = new DefaultIntervalXYDataset();
    Map<Double, Double> stackEndsByX = new HashMap<>();
    for (Series series : plot.renderedSeries()) {
      for (int i = 0; i < series.x().length; i++) {
        double barStart = stackEndsByX.getOrDefault(series.x()[i], 0.0);
        double barEnd = barStart + series.y()[i];
        if (plot.style() == Plot.Style.STACKED_BARS) {
          stackEndsByX.put(series.x()[i], barEnd);
        }
        addRectangle(
            series.x()[i] - BAR_HALF_WIDTH,
            series.x()[i] + BAR_HALF_WIDTH,
            Math.min(barStart, barEnd),
            Math.max(barStart, barEnd));
        if (i < series.lowerBounds().length
            && Double.isFinite(series.upperBounds()[i] - series.lowerBounds()[i])) {
          double[] barPosition = {series.x()[i]};
          errorBarDataset.addSeries(
              errorBarDataset.getSeriesCount(),
              new double[][] {
                barPosition,
                barPosition,
                barPosition,
                {series.y()[i]},
                {series.lowerBounds()[i]},
                {series.upperBounds()[i]}
              });
          plotBuilder.yRange.includePosition(series.lowerBounds()[i]);
          plotBuilder.yRange.includePosition(series.upperBounds()[i]);
        }
      }
      flushSeries(series.color());
      if (series.hasPoints()) {
        plotBuilder.addToLegend(series, PlotBuilder.LegendSymbol.SQUARE);
      }
    }
    plotBuilder.addLayer(errorBarDataset, errorBarRenderer);
    plotBuilder.addLayer(dataset, renderer);
    plotBuilder.plot.setOrientation(PlotOrientation.HORIZONTAL);
    plotBuilder.plot.setDomainGridlinesVisible(false);
    plotBuilder.xRange.includePosition(-0.6);
    plotBuilder.xRange.includePosition(
        (plot.xAxis() instanceof Axis.CategoryAxis categories ? categories.names().size() : 1)
            - 0.4);
    plotBuilder.yRange.addMargins(0.05);
  }

  void drawHeatMap(Plot plot) {
    for (HeatMapColorRange colorRange : HeatMapColorRange.computeRanges(plot)) {
      for (int bandIndex = 0; bandIndex < plot.renderedSeries().size(); bandIndex++) {
        Series bandCounts = plot.renderedSeries().get(bandIndex);
        for (int i = 0; i < bandCounts.x().length; i++) {
          if (bandCounts.y()[i] >= (double) colorRange.minCount()
              && bandCounts.y()[i] < (double) colorRange.maxCountExclusive()) {
            double position = plot.xAxis().computePosition(bandCounts.x()[i]);
            addRectangle(position, position + 1, bandIndex, bandIndex + 1);
          }
        }
      }
      flushSeries(colorRange.color());
      plotBuilder.addToLegend(
          Series.of(colorRange.formatLegend(), colorRange.color(), new double[0], new double[0]),
          PlotBuilder.LegendSymbol.SQUARE);
    }
    plotBuilder.addLayer(dataset, renderer);
    plotBuilder.xRange.includePosition(0);
    plotBuilder.yRange.includePosition(0);
    plotBuilder.yRange.includePosition(plot.renderedSeries().size());
  }

  private void addRectangle(double left, double right, double bottom, double top) {
    plotBuilder.xRange.includePosition(left);
    plotBuilder.xRange.includePosition(right);
    plotBuilder.yRange.includePosition(bottom);
    plotBuilder.yRange.includePosition(top);
    if (top > bottom) {
      pendingRectangles.add(new double[] {left, left, right, top, bottom, top});
    }
  }

  /** Adds {@code pendingRectangles} to the dataset as one series, then clears the list. */
  private void flushSeries(int color) {
    double[][] columns = new double[6][pendingRectangles.size()];
    for (int i = 0; i < pendingRectangles.size(); i++) {
      for (int columnIndex = 0; columnIndex < columns.length; columnIndex++) {
        columns[columnIndex][i] = pendingRectangles.get(i)[columnIndex];
      }
    }
    renderer.setSeriesPaint(dataset.getSeriesCount(), new Color(color));
    dataset.addSeries(dataset.getSeriesCount(), columns);
    pendingRectangles.clear();
  }
}
