package jtlanalyze.chart.png;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import jtlanalyze.chart.Axis;
import jtlanalyze.text.TextSanitizer;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;

/** Adapts an {@link Axis}, which supplies the ticks, to a JFreeChart axis. */
@SuppressWarnings("serial") // Charts are never serialized.
final class NumberAxisAdapter extends NumberAxis {
  private static final int MAX_TICK_LABEL_LENGTH = 44;
  private static final int TICK_SPACING_PX = 45;
  private static final int CATEGORY_SPACING_PX = 16;

  private final Axis axis;

  NumberAxisAdapter(Axis axis, double lowerBound, double upperBound) {
    super(axis.title().isEmpty() ? null : axis.title());
    this.axis = axis;
    setRange(lowerBound, upperBound);
    setLabelFont(FontResolver.getDefaultFont(ChartTheme.TEXT_FONT_SIZE));
    setLabelPaint(ChartTheme.SECONDARY_TEXT_COLOR);
    setLabelInsets(new RectangleInsets(6, 6, 6, 6));
    setTickLabelFont(selectTickLabelFont(axis));
    setTickLabelPaint(ChartTheme.TEXT_COLOR);
    setAxisLinePaint(ChartTheme.AXIS_COLOR);
    setTickMarkPaint(ChartTheme.AXIS_COLOR);
  }

  /** Returns a font for all category names that any font can display. */
  private static Font selectTickLabelFont(Axis axis) {
    List<String> names =
        axis instanceof Axis.CategoryAxis categories ? categories.names() : List.of();
    String text =
        names.stream()
            .map(TextSanitizer::sanitizeDocumentLine)
            .filter(name -> FontResolver.findFontForText(name, ChartTheme.SMALL_FONT_SIZE) != null)
            .collect(joining());
    return requireNonNullElse(
        FontResolver.findFontForText(text, ChartTheme.SMALL_FONT_SIZE),
        FontResolver.getDefaultFont(ChartTheme.SMALL_FONT_SIZE));
  }

  @Override
  public List<NumberTick> refreshTicks(
      Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
    boolean isHorizontal = RectangleEdge.isTopOrBottom(edge);
    int maxTickCount =
        (int)
            (area.getHeight()
                / (axis instanceof Axis.CategoryAxis ? CATEGORY_SPACING_PX : TICK_SPACING_PX));
    if (isHorizontal) {
      int maxLabelLength =
          computeTicks(10).stream().mapToInt(tick -> tick.text().length()).max().orElse(1);
      maxTickCount =
          (int)
              (area.getWidth()
                  / Math.max(70, Math.min(maxLabelLength, MAX_TICK_LABEL_LENGTH) * 7.5 + 25));
    }
    TextAnchor anchor = isHorizontal ? TextAnchor.TOP_CENTER : TextAnchor.CENTER_RIGHT;
    return computeTicks(Math.max(2, maxTickCount)).stream()
        .map(tick -> new NumberTick(tick.position(), formatTickLabel(tick), anchor, anchor, 0))
        .toList();
  }

  private List<Axis.Tick> computeTicks(int maxTickCount) {
    return axis.computeTicks(getLowerBound(), getUpperBound(), maxTickCount);
  }

  private String formatTickLabel(Axis.Tick tick) {
    String text =
        TextSanitizer.truncateText(
            TextSanitizer.sanitizeDocumentLine(tick.text()), MAX_TICK_LABEL_LENGTH);
    Font font = getTickLabelFont();
    return font.canDisplayUpTo(text) < 0 ? text : "No. " + Math.round(tick.position() + 1);
  }
}
