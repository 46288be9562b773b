package jtlanalyze.report.chart;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.model.LabelKind;
import jtlanalyze.stats.Histogram;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;
import org.jspecify.annotations.Nullable;

/**
 * The labels of a per-label chart: the charted ones in its data file, and the top ones in its
 * image.
 */
final class LabelSelection {
  /** JMeter's series name for an empty label. */
  private static final String EMPTY_LABEL_SERIES_NAME = "EMPTY_SERIE_NAME";

  private final LabelTable table;
  private final List<String> labelNames;
  private final Map<String, Integer> labelIndexByName = new HashMap<>();
  private final Predicate<LabelKind> kindPredicate;

  /** Includes the selected labels that are not charted. */
  private final int selectedNameCount;

  /** The selected indexes in {@code labelNames}. */
  private final int[] labelIndexes;

  private final Map<Integer, Integer> renderedRowIndexByLabelIndex = new LinkedHashMap<>();
  private final Map<Integer, Integer> colorIndexByLabelIndex = new HashMap<>();

  /**
   * Selects the labels whose kind matches {@code kindPredicate}.
   *
   * @param labelNames the charted labels in ascending order, which is the series order of the
   *     bucket matrices
   * @param colorSource a selection whose labels keep their colors in this one
   */
  LabelSelection(
      LabelTable table,
      List<String> labelNames,
      Predicate<LabelKind> kindPredicate,
      @Nullable LabelSelection colorSource) {
    this.table = table;
    this.labelNames = labelNames;
    this.kindPredicate = kindPredicate;
    labelNames.forEach(name -> labelIndexByName.put(name, labelIndexByName.size()));
    IntArrayList chartedIndexes = new IntArrayList();
    int nameCount = 0;
    String previousName = null;
    for (LabelStatistics row : table.rows()) {
      if (isSelected(row) && !row.name().equals(previousName)) {
        previousName = row.name();
        nameCount++;
        if (isCharted(row)) {
          chartedIndexes.add(findLabelIndex(row));
        }
      }
    }
    selectedNameCount = nameCount;
    labelIndexes = chartedIndexes.toArray();
    for (int rowIndex :
        table.findTopRowIndexes(
            Palette.SERIES_COLOR_COUNT, row -> isSelected(row) && isCharted(row))) {
      renderedRowIndexByLabelIndex.putIfAbsent(
          findLabelIndex(table.rows().get(rowIndex)), rowIndex);
    }
    if (colorSource != null) {
      colorIndexByLabelIndex.putAll(colorSource.colorIndexByLabelIndex);
      colorIndexByLabelIndex.keySet().retainAll(renderedRowIndexByLabelIndex.keySet());
    }
    int colorIndex = 0;
    for (int labelIndex : renderedRowIndexByLabelIndex.keySet()) {
      while (colorIndexByLabelIndex.containsValue(colorIndex)) {
        colorIndex++;
      }
      colorIndexByLabelIndex.putIfAbsent(labelIndex, colorIndex);
    }
  }

  int size() {
    return labelIndexes.length;
  }

  /** Returns the index in {@code labelNames} of the selected label at {@code selectionIndex}. */
  int getLabelIndex(int selectionIndex) {
    return labelIndexes[selectionIndex];
  }

  /** Returns the series name of {@code labelIndex} in data files. */
  String getSeriesName(int labelIndex) {
    return labelNames.get(labelIndex).isEmpty()
        ? EMPTY_LABEL_SERIES_NAME
        : labelNames.get(labelIndex);
  }

  /**
   * Creates a plot that renders the top labels and exports the charted ones; {@code seriesFactory}
   * takes a label index.
   */
  Plot createPlot(Plot.Style style, Axis xAxis, Axis yAxis, IntFunction<Series> seriesFactory) {
    List<Series> renderedSeries = new ArrayList<>();
    renderedRowIndexByLabelIndex.forEach(
        (labelIndex, rowIndex) ->
            renderedSeries.add(
                seriesFactory
                    .apply(labelIndex)
                    .withStyle(
                        Palette.getSeriesColor(
                            requireNonNull(colorIndexByLabelIndex.get(labelIndex))),
                        0)
                    .withLegend(
                        TextSanitizer.sanitizeName(labelNames.get(labelIndex)),
                        "Label " + (rowIndex + 1))));
    String criterion =
        table.seriesFilter() == null
            ? "took the most time or failed most"
            : "match series_filter and took the most time or failed most";
    return Plot.of(style, xAxis, yAxis, renderedSeries)
        .withExportedSeries(createExportedSeries(seriesFactory))
        .withNote(
            renderedSeries.size() == selectedNameCount
                ? ""
                : "The "
                    + renderedSeries.size()
                    + " of "
                    + NumberFormatter.formatInteger(selectedNameCount)
                    + " labels that "
                    + criterion
                    + (size() == selectedNameCount ? "." : "; the data file has " + size() + "."));
  }

  List<Series> createExportedSeries(IntFunction<Series> seriesFactory) {
    return ChartContext.createLazySeriesList(size(), i -> seriesFactory.apply(labelIndexes[i]));
  }

  /** Merges the elapsed times of the selected rows with the name at {@code labelIndex}. */
  Histogram mergeLabelHistograms(int labelIndex) {
    List<LabelStatistics> rows = table.rows();
    Histogram histogram = Histogram.EMPTY;
    for (int rowIndex = table.findFirstRowIndex(labelNames.get(labelIndex));
        rowIndex < rows.size() && rows.get(rowIndex).name().equals(labelNames.get(labelIndex));
        rowIndex++) {
      if (isSelected(rows.get(rowIndex))) {
        histogram = histogram.mergeWith(rows.get(rowIndex).statistics().elapsedTimes());
      }
    }
    return histogram;
  }

  /** Merges the elapsed times of the displayed labels that are not rendered, except sub-results. */
  Histogram mergeOmittedHistograms() {
    return mergeHistograms(
        row ->
            row.kind() != LabelKind.SUB_RESULT
                && table.isDisplayed(row)
                && !renderedRowIndexByLabelIndex.containsKey(findLabelIndex(row)));
  }

  /** Merges the elapsed times of the selected rows that match {@code rowPredicate}. */
  Histogram mergeHistograms(Predicate<LabelStatistics> rowPredicate) {
    return Histogram.merge(
        table.rows().stream()
            .filter(this::isSelected)
            .filter(rowPredicate)
            .map(row -> row.statistics().elapsedTimes())
            .toList());
  }

  private boolean isSelected(LabelStatistics row) {
    return kindPredicate.test(row.kind());
  }

  private boolean isCharted(LabelStatistics row) {
    return findLabelIndex(row) >= 0;
  }

  private int findLabelIndex(LabelStatistics row) {
    return labelIndexByName.getOrDefault(row.name(), -1);
  }
}
