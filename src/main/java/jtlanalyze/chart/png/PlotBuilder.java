package jtlanalyze.chart.png;

import static java.util.Objects.requireNonNullElse;

import java.awt.Color;
import java.awt.Font;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import jtlanalyze.chart.Series;
import jtlanalyze.text.TextSanitizer;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.data.xy.XYDataset;

/** Builds a JFreeChart plot, collecting its legend items and the range of each axis. */
final class PlotBuilder {
  /** The symbol of a series in the legend. */
  enum LegendSymbol {
    LINE,
    DOT,
    SQUARE
  }

  private static final int MAX_LEGEND_LENGTH = 40;
  private static final int LEGEND_SUFFIX_LENGTH = 16;

  final XYPlot plot = new XYPlot();
  final AxisRange xRange = new AxisRange();
  final AxisRange yRange = new AxisRange();

  private final LegendItemCollection legendItems = new LegendItemCollection();
  private int layerCount;

  /** The minimum and maximum of the included positions. */
  static final class AxisRange {
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;

    void includePosition(double position) {
      if (Double.isFinite(position)) {
        min = Math.min(min, position);
        max = Math.max(max, position);
      }
    }

    /**
     * Extends both ends by {@code marginFraction} of the length, or by 1 if the length is 0. A
     * {@code min} of 0 is unchanged.
     */
    void addMargins(double marginFraction) {
      if (min > max) {
        includePosition(0);
      }
      double margin = max > min ? (max - min) * marginFraction : 1;
      min -= min == 0 ? 0 : margin;
      max += margin;
    }
  }

  PlotBuilder() {
    plot.setFixedLegendItems(legendItems);
    plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
  }

  static Shape createCircle(double diameter) {
    return new Ellipse2D.Double(-diameter / 2, -diameter / 2, diameter, diameter);
  }

  /** Adds a layer that is rendered behind all previously added layers. */
  void addLayer(XYDataset dataset, XYItemRenderer renderer) {
    plot.setDataset(layerCount, dataset);
    plot.setRenderer(layerCount++, renderer);
  }

  /** Adds a legend item. Uses {@code series.fallbackLegend()} if no font can display the legend. */
  void addToLegend(Series series, LegendSymbol symbol) {
    String text = truncateMiddle(TextSanitizer.sanitizeDocumentLine(series.legend()));
    if (text.isEmpty()) {
      return;
    }
    Font font = FontResolver.findFontForText(text, ChartTheme.SMALL_FONT_SIZE);
    String fallbackLegend =
        series.fallbackLegend().isEmpty()
            ? "Series " + (legendItems.getItemCount() + 1)
            : series.fallbackLegend();
    Color color = new Color(series.color());
    Shape shape =
        symbol == LegendSymbol.DOT ? createCircle(8) : new Rectangle2D.Double(-5, -5, 10, 10);
    LegendItem legendItem =
        new LegendItem(
            font == null ? fallbackLegend : text,
            null,
            null,
            null,
            symbol != LegendSymbol.LINE,
            shape,
            true,
            color,
            false,
            color,
            ChartTheme.THIN_STROKE,
            symbol == LegendSymbol.LINE,
            new Line2D.Double(-11, 0, 11, 0),
            ChartTheme.createLineStroke(2.5f, series.dashStyle()),
            color);
    legendItem.setLabelFont(
        requireNonNullElse(font, FontResolver.getDefaultFont(ChartTheme.SMALL_FONT_SIZE)));
    legendItem.setLabelPaint(ChartTheme.TEXT_COLOR);
    legendItems.add(legendItem);
  }

  /**
   * Removes the middle of {@code text}, since long labels such as URLs often differ in the suffix.
   */
  private static String truncateMiddle(String text) {
    return text.length() <= MAX_LEGEND_LENGTH
        ? text
        : TextSanitizer.truncateText(text, MAX_LEGEND_LENGTH - LEGEND_SUFFIX_LENGTH)
            + text.substring(text.offsetByCodePoints(text.length(), -LEGEND_SUFFIX_LENGTH));
  }
}
