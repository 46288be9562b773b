package jtlanalyze.service;

import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.gate.Gate;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.quality.MalformedRowLimit;
import jtlanalyze.store.ColumnNames;
import jtlanalyze.store.FilteredSamples;

/**
 * How to read, filter and analyze samples. Common to the requests of all use cases.
 *
 * @param readOptions its projected columns are extended by those that the filter, {@code
 *     groupingColumns} and {@code shownColumns} need
 * @param groupingColumns the columns to retain for {@link FilteredSamples#findProjectedColumn}
 * @param shownColumns the columns to retain for {@link FilteredSamples#textColumns}
 */
public record AnalysisConfiguration(
    ReadOptions readOptions,
    MalformedRowLimit malformedRowLimit,
    SampleFilter sampleFilter,
    AnalysisSettings settings,
    List<String> groupingColumns,
    List<String> shownColumns) {
  public AnalysisConfiguration {
    readOptions =
        readOptions.withProjectedColumns(
            ColumnNames.listProjectedNames(
                Stream.of(
                        readOptions.projectedColumns(),
                        sampleFilter.listConditionColumns(),
                        groupingColumns,
                        shownColumns)
                    .flatMap(List::stream)
                    .toList()));
  }

  public AnalysisConfiguration(
      ReadOptions readOptions,
      MalformedRowLimit malformedRowLimit,
      SampleFilter sampleFilter,
      AnalysisSettings settings) {
    this(readOptions, malformedRowLimit, sampleFilter, settings, List.of(), List.of());
  }

  public static AnalysisConfiguration createDefault(ZoneId zone) {
    return new AnalysisConfiguration(
        ReadOptions.createDefault(zone)
            .withParallelism(
                ExecutionContext.getDefaultThreadCount(), ReadOptions.DEFAULT_BLOCK_BYTES),
        MalformedRowLimit.DEFAULT,
        SampleFilter.ALL,
        AnalysisSettings.createDefault(zone));
  }

  public AnalysisConfiguration withRetainedColumns(
      List<String> newGroupingColumns, List<String> newShownColumns) {
    return new AnalysisConfiguration(
        readOptions,
        malformedRowLimit,
        sampleFilter,
        settings,
        newGroupingColumns,
        newShownColumns);
  }

  /** Returns a configuration that computes all metrics that {@code rules} reference. */
  AnalysisConfiguration withPhasesOf(List<Gate> rules) {
    return new AnalysisConfiguration(
        readOptions,
        malformedRowLimit,
        sampleFilter,
        settings.withPhasesOf(rules.stream().map(Gate::getMetric).toList()),
        groupingColumns,
        shownColumns);
  }

  public AnalysisConfiguration withReadOptions(ReadOptions newReadOptions) {
    return new AnalysisConfiguration(
        newReadOptions, malformedRowLimit, sampleFilter, settings, groupingColumns, shownColumns);
  }
}
