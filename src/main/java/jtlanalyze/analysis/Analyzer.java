package jtlanalyze.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import jtlanalyze.concurrent.AsyncJob;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.Breakdown;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.Population;
import jtlanalyze.model.InputSummary;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.TimeBuckets;
import jtlanalyze.store.ChunkAggregator;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.StoredColumn;

/** Computes an {@link Analysis} from stored samples. Independent aggregations run in parallel. */
public final class Analyzer {
  private final ExecutionContext context;
  private final FilteredSamples samples;
  private final InputSummary inputSummary;
  private final AnalysisSettings settings;
  private final Set<SampleField> columns;
  private final GroupByAggregator groupByAggregator;

  /** The sample count that a row adds to {@code settings.population}. */
  private final ColumnExpression countInPopulation;

  public Analyzer(
      ExecutionContext context,
      FilteredSamples samples,
      InputSummary inputSummary,
      AnalysisSettings settings) {
    this.context = context;
    this.samples = samples;
    this.inputSummary = inputSummary;
    this.settings = settings;
    columns = inputSummary.getCommonColumns();
    groupByAggregator = new GroupByAggregator(context, samples, columns);
    countInPopulation =
        settings.population() == Population.NET
            ? samples.countInNetTotal()
            : samples.countInTotal();
  }

  public Analysis analyze(Set<OptionalAggregation> optionalAggregations) {
    TimeBuckets timeBuckets = TimeBuckets.of(samples.runs(), settings.granularityMs());
    AsyncJob<LabelTable> labelTableJob = context.startJob(this::buildLabelTable);
    AsyncJob<TotalBreakdowns> totalBreakdownJob = context.startJob(() -> groupTotal(labelTableJob));

    ChunkAggregator<PerSecondStatistics> perSecondAggregator =
        PerSecondStatistics.createAggregator(samples);
    ChunkAggregator<ThreadCounts> threadCountAggregator = ThreadCounts.createAggregator(samples);
    ChunkAggregator<List<ErrorStatistics>> errorAggregator =
        ErrorStatistics.createAggregator(samples, countInPopulation);
    samples
        .table()
        .runAggregators(List.of(perSecondAggregator, threadCountAggregator, errorAggregator));
    ThreadCounts threadCounts = threadCountAggregator.computeResult();
    PerSecondStatistics perSecondStatistics =
        perSecondAggregator.computeResult().withThreadCounts(threadCounts.countsBySecond());

    // The later passes group by the request rates and thread counts of the first.
    boolean hasCharts = optionalAggregations.contains(OptionalAggregation.CHART_DATA);
    AsyncJob<List<List<RequestRateLevel>>> levelJob =
        context.startJob(
            () ->
                new RequestRateAggregator(samples, perSecondStatistics)
                    .aggregateColumns(
                        hasCharts
                            ? List.of(StoredColumn.ELAPSED_MS, StoredColumn.LATENCY_MS)
                            : List.of(StoredColumn.ELAPSED_MS)));
    AsyncJob<TimeBlocks> timeBlocksJob =
        optionalAggregations.contains(OptionalAggregation.BASELINE)
            ? context.startJob(() -> TimeBlocks.of(samples, labelTableJob.awaitResult()))
            : null;
    AsyncJob<ChartAggregates> chartJob =
        hasCharts
            ? context.startJob(
                () ->
                    ChartAggregates.of(
                        samples,
                        LabelNameIndex.of(
                            samples.labels(), settings.population(), labelTableJob::awaitResult),
                        countInPopulation,
                        timeBuckets,
                        threadCounts,
                        () -> levelJob.awaitResult().get(1)))
            : null;
    AsyncJob.runPendingJobs(
        Stream.of(levelJob, chartJob, timeBlocksJob).filter(Objects::nonNull).toList());

    LabelTable labelTable = labelTableJob.awaitResult();
    TotalBreakdowns populationBreakdowns = groupPopulation(labelTable, totalBreakdownJob);
    return new Analysis(
        inputSummary,
        samples.filter(),
        settings,
        labelTable,
        timeBlocksJob == null ? null : timeBlocksJob.awaitResult(),
        columns.contains(SampleField.SUCCESS) ? errorAggregator.computeResult() : List.of(),
        totalBreakdownJob.awaitResult(),
        populationBreakdowns,
        timeBuckets,
        perSecondStatistics,
        levelJob.awaitResult().get(0),
        threadCounts.peakCount(),
        samples.assessDataQuality(inputSummary),
        collectWarnings(labelTable),
        chartJob == null ? null : chartJob.awaitResult());
  }

  private LabelTable buildLabelTable() {
    return groupLabels(groupByAggregator)
        .withSeriesFilter(settings.seriesFilter())
        .withView(settings.labelView())
        .withPhaseTables(groupByAggregator.buildForPhases(settings.phases(), this::groupLabels));
  }

  private LabelTable groupLabels(GroupByAggregator aggregator) {
    Breakdown<LabelKey> breakdown = aggregator.groupBy(Dimension.ofLabels(samples));
    // A transaction without child samples still has a row, as in JMeter.
    List<LabelStatistics> rows =
        (samples.hasCompleteLabels() ? breakdown : breakdown.removeEmptyGroups())
            .groups().stream()
                .map(
                    group ->
                        new LabelStatistics(
                            group.key().name(), group.key().kind(), group.statistics()))
                .toList();
    return LabelTable.ofCompleteTest(rows, columns, samples.runs()::computeActiveDurationMs);
  }

  private TotalBreakdowns groupPopulation(
      LabelTable labelTable, AsyncJob<TotalBreakdowns> totalBreakdownJob) {
    return settings.population() == Population.NET && labelTable.hasDistinctNetTotal()
        ? TotalBreakdowns.of(groupByAggregator, countInPopulation, labelTable::netTotal)
        : totalBreakdownJob.awaitResult();
  }

  private TotalBreakdowns groupTotal(AsyncJob<LabelTable> labelTableJob) {
    return TotalBreakdowns.of(
        groupByAggregator, samples.countInTotal(), () -> labelTableJob.awaitResult().total());
  }

  private List<Diagnostic> collectWarnings(LabelTable labelTable) {
    List<Diagnostic> warnings =
        new ArrayList<>(
            AnalysisWarningCollector.collectWarnings(
                inputSummary, samples, labelTable, settings.zone()));
    if (!labelTable.netTotal().hasDistribution()) {
      warnings.add(new StatisticalBatchWarning());
    }
    return warnings;
  }
}
