package jtlanalyze.chart;

import java.util.List;
import java.util.stream.Stream;

/**
 * The data of a chart, from which the PNG image, the data file and the HTML chart are generated.
 *
 * @param renderedSeries the series in the image; stacked series must have identical x values
 * @param exportedSeries the series in the data file; may be more numerous and created lazily
 * @param notes annotations shown with the chart, such as which data is omitted
 */
public record Plot(
    Style style,
    Axis xAxis,
    Axis yAxis,
    List<Series> renderedSeries,
    Iterable<Series> exportedSeries,
    List<String> notes,
    List<Marker> markers) {

  /** The rendering style of the series. */
  public enum Style {
    LINES,
    POINTS,
    STACKED_AREAS,
    /** Stacked vertical bars, each as wide as the smallest x interval. */
    COLUMNS,
    /** Horizontal bars with optional error bars; the x categories run from top to bottom. */
    BARS,
    /** As {@code BARS}, but each series begins at the end of the previous series. */
    STACKED_BARS,
    /** One series per y-axis category; its values are counts, mapped to colors. */
    HEAT_MAP
  }

  /** A labeled line across the plot at the value {@code x}. */
  public record Marker(double x, String text, int color) {}

  /** Creates a plot that both renders and exports {@code series}. */
  public static Plot of(Style style, Axis xAxis, Axis yAxis, List<Series> series) {
    return new Plot(style, xAxis, yAxis, series, series, List.of(), List.of());
  }

  public Plot withRenderedSeries(List<Series> newRenderedSeries) {
    return new Plot(style, xAxis, yAxis, newRenderedSeries, exportedSeries, notes, markers);
  }

  public Plot withExportedSeries(Iterable<Series> newExportedSeries) {
    return new Plot(style, xAxis, yAxis, renderedSeries, newExportedSeries, notes, markers);
  }

  /** Returns a copy with {@code note} appended, or this plot if {@code note} is empty. */
  public Plot withNote(String note) {
    return note.isEmpty()
        ? this
        : new Plot(
            style, xAxis, yAxis, renderedSeries, exportedSeries, appendItem(notes, note), markers);
  }

  public Plot withMarker(Marker marker) {
    return new Plot(
        style, xAxis, yAxis, renderedSeries, exportedSeries, notes, appendItem(markers, marker));
  }

  public boolean isEmpty() {
    return renderedSeries.stream().noneMatch(Series::hasPoints);
  }

  private static <T> List<T> appendItem(List<T> list, T item) {
    return Stream.concat(list.stream(), Stream.of(item)).toList();
  }
}
