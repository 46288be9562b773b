package jtlanalyze.analysis;

import java.util.List;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.Population;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.model.InputSummary;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.TestRuns;
import jtlanalyze.model.TimeBuckets;
import jtlanalyze.quality.DataQualityAssessment;
import org.jspecify.annotations.Nullable;

/**
 * The analysis result of a test, and the only input of reports, charts and gate evaluation.
 *
 * @param timeBlocks null without {@link OptionalAggregation#BASELINE}
 * @param errors of the samples in {@code settings.population}
 * @param totalBreakdowns of Total, for summary.json, whose keys do not depend on the population
 * @param populationBreakdowns of the samples in {@code settings.population}, for tables
 * @param peakThreadCount 0 if unknown
 * @param chartAggregates null without {@link OptionalAggregation#CHART_DATA}
 */
public record Analysis(
    InputSummary inputSummary,
    SampleFilter filter,
    AnalysisSettings settings,
    LabelTable labelTable,
    @Nullable TimeBlocks timeBlocks,
    List<ErrorStatistics> errors,
    TotalBreakdowns totalBreakdowns,
    TotalBreakdowns populationBreakdowns,
    TimeBuckets timeBuckets,
    PerSecondStatistics perSecondStatistics,
    List<RequestRateLevel> requestRateLevels,
    int peakThreadCount,
    DataQualityAssessment dataQuality,
    List<Diagnostic> warnings,
    @Nullable ChartAggregates chartAggregates) {

  public SampleStatistics getTotal() {
    return labelTable.total();
  }

  public SampleStatistics getNetTotal() {
    return labelTable.netTotal();
  }

  /** Returns the total of the samples that {@code errors} and the charts count. */
  public SampleStatistics getPopulationTotal() {
    return settings.population() == Population.NET ? getNetTotal() : getTotal();
  }

  public TestRuns getRuns() {
    return timeBuckets.getRuns();
  }

  public boolean hasColumn(SampleField column) {
    return inputSummary.getCommonColumns().contains(column);
  }
}
