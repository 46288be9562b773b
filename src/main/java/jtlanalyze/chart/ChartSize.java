package jtlanalyze.chart;

/** The width and height of a chart image, in pixels. */
public record ChartSize(int width, int height) {
  public static final ChartSize DEFAULT = new ChartSize(1000, 500);
}
