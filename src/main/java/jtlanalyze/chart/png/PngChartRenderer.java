package jtlanalyze.chart.png;

import static java.util.Objects.requireNonNullElse;

import com.pngencoder.PngEncoder;
import java.awt.AWTError;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.Optional;
import jtlanalyze.chart.Chart;
import jtlanalyze.chart.ChartSize;
import jtlanalyze.chart.OutlierClipping;
import jtlanalyze.chart.Plot;
import jtlanalyze.text.TextSanitizer;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.block.BlockBorder;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleAnchor;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;

/** Renders a chart as a PNG image. */
public final class PngChartRenderer {
  /** Larger images scale up the layout of this size, so that their text remains legible. */
  private static final ChartSize REFERENCE_SIZE = ChartSize.DEFAULT;

  /** Much faster than zlib's default level, with slightly larger output. */
  private static final int COMPRESSION_LEVEL = 2;

  private PngChartRenderer() {}

  /**
   * Returns the PNG bytes. Throws a {@link LinkageError} or an {@link InternalError} if AWT is
   * unavailable in this runtime or cannot initialize.
   */
  public static byte[] renderChart(Chart chart, ChartSize size) {
    try {
      return encodePng(drawChart(chart, size));
    } catch (AWTError e) {
      // The caller cannot reference AWTError, as it must load without java.desktop.
      throw new InternalError(e);
    }
  }

  private static BufferedImage drawChart(Chart chart, ChartSize size) {
    double scale =
        Math.max(
            1,
            Math.min(
                (double) size.width() / REFERENCE_SIZE.width(),
                (double) size.height() / REFERENCE_SIZE.height()));
    scale = Math.min(scale, Math.min(size.width() / 560.0, size.height() / 320.0));
    JFreeChart jfreeChart = createJFreeChart(chart);
    BufferedImage image =
        new BufferedImage(size.width(), size.height(), BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = image.createGraphics();
    // JFreeChart would paint the background with antialiasing, which is slow.
    graphics.setBackground(Color.WHITE);
    graphics.clearRect(0, 0, size.width(), size.height());
    graphics.scale(scale, scale);
    graphics.setFont(FontResolver.getDefaultFont(ChartTheme.TEXT_FONT_SIZE));
    jfreeChart.draw(
        graphics, new Rectangle2D.Double(0, 0, size.width() / scale, size.height() / scale));
    graphics.dispose();
    return image;
  }

  static JFreeChart createJFreeChart(Chart chart) {
    Optional<OutlierClipping> clipping = OutlierClipping.findClipping(chart.plot());
    String clippingNote = clipping.map(value -> value.formatNote(chart.plot())).orElse("");
    JFreeChart jfreeChart =
        new JFreeChart(
            null,
            FontResolver.getDefaultFont(ChartTheme.TITLE_FONT_SIZE),
            createXyPlot(
                chart.plot(),
                clipping.map(OutlierClipping::limit).orElse(Double.POSITIVE_INFINITY)),
            true);
    jfreeChart.setBackgroundPaint(null);
    jfreeChart.setPadding(new RectangleInsets(12, 8, 6, 24));
    jfreeChart.setTextAntiAlias(true);
    jfreeChart
        .getRenderingHints()
        .put(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    // Antialiasing would leave visible lines between heat map cells and slow down rendering.
    jfreeChart.setAntiAlias(
        chart.plot().style() != Plot.Style.HEAT_MAP && chart.plot().style() != Plot.Style.COLUMNS);
    jfreeChart.setTitle(
        createTextTitle(chart.title(), ChartTheme.TITLE_FONT_SIZE, ChartTheme.TEXT_COLOR));
    jfreeChart.addSubtitle(
        createTextTitle(
            String.join(" ", chart.plot().withNote(clippingNote).notes()) + " ",
            ChartTheme.SMALL_FONT_SIZE,
            ChartTheme.SECONDARY_TEXT_COLOR));
    jfreeChart.getLegend().setFrame(BlockBorder.NONE);
    jfreeChart.getLegend().setMargin(0, 14, 0, 0);
    jfreeChart.getLegend().setItemLabelPadding(new RectangleInsets(2, 4, 2, 14));
    return jfreeChart;
  }

  private static XYPlot createXyPlot(Plot plot, double yLimit) {
    PlotBuilder plotBuilder = new PlotBuilder();
    switch (plot.style()) {
      case LINES, POINTS -> LinePlotRenderer.drawLinesOrPoints(plot, yLimit, plotBuilder);
      case STACKED_AREAS -> LinePlotRenderer.drawStackedAreas(plot, plotBuilder);
      case COLUMNS -> new RectanglePlotRenderer(plotBuilder).drawColumns(plot);
      case BARS, STACKED_BARS -> new RectanglePlotRenderer(plotBuilder).drawBars(plot);
      case HEAT_MAP -> new RectanglePlotRenderer(plotBuilder).drawHeatMap(plot);
    }
    XYPlot xyPlot = plotBuilder.plot;
    xyPlot.setDomainAxis(
        new NumberAxisAdapter(plot.xAxis(), plotBuilder.xRange.min, plotBuilder.xRange.max));
    xyPlot
        .getDomainAxis()
        .setInverted(plot.style() == Plot.Style.BARS || plot.style() == Plot.Style.STACKED_BARS);
    xyPlot.setRangeAxis(
        new NumberAxisAdapter(plot.yAxis(), plotBuilder.yRange.min, plotBuilder.yRange.max));
    xyPlot.setBackgroundPaint(null);
    xyPlot.setOutlineVisible(false);
    xyPlot.setDomainGridlinePaint(ChartTheme.GRID_COLOR);
    xyPlot.setRangeGridlinePaint(ChartTheme.GRID_COLOR);
    xyPlot.setDomainGridlineStroke(ChartTheme.THIN_STROKE);
    xyPlot.setRangeGridlineStroke(ChartTheme.THIN_STROKE);
    for (Plot.Marker marker : plot.markers()) {
      double position = plot.xAxis().computePosition(marker.x());
      xyPlot.addDomainMarker(
          createValueMarker(
              marker, position, position > (plotBuilder.xRange.min + plotBuilder.xRange.max) / 2));
    }
    return xyPlot;
  }

  private static ValueMarker createValueMarker(
      Plot.Marker marker, double position, boolean isLabelOnLeft) {
    ValueMarker valueMarker =
        new ValueMarker(position, new Color(marker.color()), ChartTheme.createLineStroke(1.3f, 1));
    valueMarker.setAlpha(1);
    valueMarker.setLabel(marker.text());
    valueMarker.setLabelFont(FontResolver.getDefaultFont(ChartTheme.SMALL_FONT_SIZE));
    valueMarker.setLabelPaint(new Color(marker.color()));
    valueMarker.setLabelBackgroundColor(Color.WHITE);
    valueMarker.setLabelOffset(new RectangleInsets(8, 6, 8, 6));
    valueMarker.setLabelAnchor(
        isLabelOnLeft ? RectangleAnchor.BOTTOM_LEFT : RectangleAnchor.BOTTOM_RIGHT);
    valueMarker.setLabelTextAnchor(
        isLabelOnLeft ? TextAnchor.BOTTOM_RIGHT : TextAnchor.BOTTOM_LEFT);
    return valueMarker;
  }

  private static TextTitle createTextTitle(String text, float fontSize, Color color) {
    String sanitizedText = TextSanitizer.sanitizeDocumentLine(text);
    TextTitle title =
        new TextTitle(
            sanitizedText,
            requireNonNullElse(
                FontResolver.findFontForText(sanitizedText, fontSize),
                FontResolver.getDefaultFont(fontSize)));
    title.setPaint(color);
    title.setHorizontalAlignment(HorizontalAlignment.LEFT);
    title.setTextAlignment(HorizontalAlignment.LEFT);
    title.setPadding(0, 14, 3, 0);
    return title;
  }

  /** Uses PngEncoder: JFreeChart's encoder ignores the compression level, and ImageIO's is slow. */
  private static byte[] encodePng(BufferedImage image) {
    return new PngEncoder()
        .withBufferedImage(image)
        .withCompressionLevel(COMPRESSION_LEVEL)
        .withMultiThreadedCompressionEnabled(false)
        .toBytes();
  }
}
