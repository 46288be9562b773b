package jtlanalyze.output.document;

import org.jspecify.annotations.Nullable;

/**
 * A table cell. Writers derive sort order, legend and style from the typed components, never from
 * {@code text}.
 *
 * @param text the unescaped text, without the marker
 * @param sortValue the value by which a numeric column is sorted, or NaN if there is none
 * @param link a URL relative to the document
 */
public record Cell(
    String text,
    double sortValue,
    @Nullable Marker marker,
    @Nullable Severity severity,
    @Nullable String link) {
  /** The severity of the result that a cell displays. */
  public enum Severity {
    WARNING,
    ERROR
  }

  public static Cell ofText(String text) {
    return ofNumber(Double.NaN, text);
  }

  public static Cell ofNumber(double sortValue, String text) {
    return new Cell(text, sortValue, null, null, null);
  }

  public Cell withMarker(@Nullable Marker newMarker) {
    return new Cell(text, sortValue, newMarker, severity, link);
  }

  public Cell withSeverity(@Nullable Severity newSeverity) {
    return new Cell(text, sortValue, marker, newSeverity, link);
  }

  public Cell withLink(@Nullable String newLink) {
    return new Cell(text, sortValue, marker, severity, newLink);
  }

  /** Returns {@code text} followed by the marker's symbol, for formats without styles. */
  public String formatWithMarker() {
    return marker == null ? text : text + marker.getSeparator() + marker.getSymbol();
  }
}
