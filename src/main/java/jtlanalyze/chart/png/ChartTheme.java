package jtlanalyze.chart.png;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Stroke;

/** Colors, strokes and font sizes of all chart images. */
final class ChartTheme {
  static final Color TEXT_COLOR = new Color(0x1F2933);
  static final Color SECONDARY_TEXT_COLOR = new Color(0x59636E);
  static final Color GRID_COLOR = new Color(0xE6E9ED);
  static final Color AXIS_COLOR = new Color(0xAAB2BB);
  static final Stroke THIN_STROKE = new BasicStroke(1);

  static final float TITLE_FONT_SIZE = 18;
  static final float TEXT_FONT_SIZE = 13;
  static final float SMALL_FONT_SIZE = 12;

  private static final float[][] DASH_PATTERNS = {{7, 4}, {2, 3}, {9, 3, 2, 3}, {14, 6}, {2, 7}};

  private ChartTheme() {}

  static Stroke createLineStroke(float width, int dashStyle) {
    float[] dashPattern =
        dashStyle == 0 ? null : DASH_PATTERNS[(dashStyle - 1) % DASH_PATTERNS.length];
    return new BasicStroke(width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL, 1, dashPattern, 0);
  }

  static Color createTranslucentColor(int rgb, int alpha) {
    return new Color(alpha << 24 | rgb, true);
  }
}
