package jtlanalyze.output.html;

import java.util.List;
import java.util.Map;
import jtlanalyze.chart.Chart;
import jtlanalyze.output.ChartFileWriter;
import jtlanalyze.output.document.FindingItem;
import jtlanalyze.output.document.Table;
import org.jspecify.annotations.Nullable;

/** A page element, rendered by the templates in src/main/jte. */
public sealed interface PageBlock {
  /** The page title and the {@code metadata} items displayed below it. */
  record Title(String text, List<String> metadata) implements PageBlock {}

  /** The overall result, styled by {@code cssClass}. */
  record Banner(String cssClass, String headline) implements PageBlock {}

  /** A paragraph of secondary text. */
  record Note(String text) implements PageBlock {}

  /** An unordered list. */
  record BulletList(List<String> items) implements PageBlock {}

  /** A numbered list whose items link to their charts. */
  record FindingList(List<FindingItem> items) implements PageBlock {}

  /** Formatted summary metrics by caption, in display order. */
  record MetricTiles(Map<String, String> valuesByCaption) implements PageBlock {}

  /** Links to other files, as relative URLs by link text, in display order. */
  record Links(Map<String, String> urlsByText) implements PageBlock {}

  /** A table that is collapsed behind {@code summary}, unless that is null. */
  record DataTable(String id, Table table, @Nullable String summary, boolean isTree)
      implements PageBlock {
    /** Rows from this index are collapsed, so that large tables load fast. */
    public static final int VISIBLE_ROW_COUNT = 100;
  }

  /** Charts, displayed as the images of {@code chartWriter} until the script replaces them. */
  record ChartGrid(List<Chart> charts, ChartFileWriter chartWriter) implements PageBlock {}
}
