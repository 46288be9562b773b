package jtlanalyze.output.document;

import java.util.AbstractList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * A table, rendered by the text, Markdown and HTML writers. Cells contain unescaped user-supplied
 * text; each writer escapes it.
 *
 * @param omittedRowCount the number of rows excluded from {@code rows}
 */
public record Table(List<Heading> headings, List<List<Cell>> rows, int omittedRowCount) {
  /** The {@code maxRowCount} that retains all rows. */
  public static final int UNLIMITED_ROWS = Integer.MAX_VALUE;

  /**
   * A column heading.
   *
   * @param dropPriority if the table is too wide, columns are dropped in descending order of this
   *     value; 0 means never dropped
   */
  public record Heading(String text, boolean numeric, int dropPriority) {
    /** Creates the heading of a text column, whose cells may be truncated. */
    public static Heading createTextColumn(String text) {
      return new Heading(text, false, 0);
    }

    public static Heading createNumericColumn(String text) {
      return new Heading(text, true, 0);
    }

    public Heading withDropPriority(int priority) {
      return new Heading(text, numeric, priority);
    }
  }

  /**
   * Creates a table from the first {@code maxRowCount} elements of {@code items}. {@code
   * rowFactory} is called on each access to a row and must have no side effects: retaining the
   * cells of 200,000 rows would require over 200 MB.
   */
  public static <T> Table of(
      List<Heading> headings, List<T> items, int maxRowCount, Function<T, List<Cell>> rowFactory) {
    int rowCount = Math.min(maxRowCount, items.size());
    List<T> retainedItems = items.subList(0, rowCount);
    List<List<Cell>> rows =
        new AbstractList<>() {
          @Override
          public List<Cell> get(int rowIndex) {
            return rowFactory.apply(retainedItems.get(rowIndex));
          }

          @Override
          public int size() {
            return rowCount;
          }
        };
    return new Table(headings, rows, items.size() - rowCount);
  }

  public Table withOmittedRowCount(int newOmittedRowCount) {
    return new Table(headings, rows, newOmittedRowCount);
  }

  /**
   * Formats the legend of the markers in {@code rows}; returns an empty string if there are none.
   */
  public String formatLegend() {
    Set<Marker> markers = EnumSet.noneOf(Marker.class);
    for (List<Cell> row : rows) {
      for (Cell cell : row) {
        if (cell.marker() != null) {
          markers.add(cell.marker());
        }
      }
    }
    return Marker.formatLegend(markers);
  }

  List<Cell> createHeaderRow() {
    return headings.stream().map(heading -> Cell.ofText(heading.text())).toList();
  }
}
