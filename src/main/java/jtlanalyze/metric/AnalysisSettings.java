package jtlanalyze.metric;

import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jtlanalyze.model.ReportMetadata;
import jtlanalyze.stats.Percentile;
import jtlanalyze.stats.PercentileMethod;
import org.jspecify.annotations.Nullable;

/**
 * Settings for computing and formatting results.
 *
 * @param labelApdexThresholds the first match replaces {@code apdexThresholds} in a label's row
 * @param granularityMs the time bucket width; 0 derives it from the runs
 * @param seriesFilter selects the labels that tables and charts display; null selects all
 * @param phases the phases to compute label statistics for, each of which takes a scan
 */
public record AnalysisSettings(
    List<Percentile> percentiles,
    PercentileMethod percentileMethod,
    ApdexThresholds apdexThresholds,
    List<LabelApdexThresholds> labelApdexThresholds,
    long granularityMs,
    Population population,
    @Nullable Pattern seriesFilter,
    ZoneId zone,
    ReportMetadata metadata,
    LabelView labelView,
    Set<Phase> phases) {
  public static final List<Percentile> DEFAULT_PERCENTILES =
      List.of(Percentile.P50, Percentile.P90, Percentile.P95, Percentile.P99);

  public AnalysisSettings {
    percentiles = List.copyOf(percentiles);
    labelApdexThresholds = List.copyOf(labelApdexThresholds);
    phases = Set.copyOf(phases);
  }

  public static AnalysisSettings createDefault(ZoneId zone) {
    return new AnalysisSettings(
        DEFAULT_PERCENTILES,
        PercentileMethod.EXACT,
        ApdexThresholds.DEFAULT,
        List.of(),
        0,
        Population.NET,
        null,
        zone,
        ReportMetadata.EMPTY,
        LabelView.DEFAULT,
        Set.of());
  }

  public AnalysisSettings withPercentiles(
      List<Percentile> newPercentiles, PercentileMethod newMethod) {
    return copyWith(
        copy -> {
          copy.percentiles = newPercentiles;
          copy.percentileMethod = newMethod;
        });
  }

  public AnalysisSettings withApdexThresholds(ApdexThresholds newThresholds) {
    return copyWith(copy -> copy.apdexThresholds = newThresholds);
  }

  public AnalysisSettings withLabelApdexThresholds(List<LabelApdexThresholds> newThresholds) {
    return copyWith(copy -> copy.labelApdexThresholds = newThresholds);
  }

  public AnalysisSettings withGranularityMs(long newGranularityMs) {
    return copyWith(copy -> copy.granularityMs = newGranularityMs);
  }

  public AnalysisSettings withPopulation(Population newPopulation) {
    return copyWith(copy -> copy.population = newPopulation);
  }

  /**
   * Applies {@code pattern} as JMeter applies {@code series_filter}: it matches any part of a
   * label, ignoring case, and changes neither totals, gates nor data files.
   */
  public AnalysisSettings withSeriesFilter(Pattern pattern) {
    int flags = pattern.flags() | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;
    return copyWith(copy -> copy.seriesFilter = Pattern.compile(pattern.pattern(), flags));
  }

  public AnalysisSettings withMetadata(ReportMetadata newMetadata) {
    return copyWith(copy -> copy.metadata = newMetadata);
  }

  public AnalysisSettings withLabelView(LabelView newLabelView) {
    return copyWith(copy -> copy.labelView = newLabelView)
        .withPhasesOf(Stream.ofNullable(newLabelView.sortMetric()).toList());
  }

  /** Returns settings with which an analysis can compute all of {@code metrics}. */
  public AnalysisSettings withPhasesOf(List<Metric> metrics) {
    Stream<Phase> addedPhases =
        metrics.stream().flatMap(metric -> Stream.ofNullable(metric.phase()));
    return copyWith(
        copy ->
            copy.phases = Stream.concat(phases.stream(), addedPhases).collect(Collectors.toSet()));
  }

  /** Returns the Apdex thresholds of the row of {@code labelName}. */
  public ApdexThresholds findApdexThresholds(String labelName) {
    for (LabelApdexThresholds candidate : labelApdexThresholds) {
      if (candidate.labelPattern().matcher(labelName).matches()) {
        return candidate.thresholds();
      }
    }
    return apdexThresholds;
  }

  private AnalysisSettings copyWith(Consumer<MutableCopy> modifier) {
    MutableCopy copy = new MutableCopy();
    modifier.accept(copy);
    return new AnalysisSettings(
        copy.percentiles,
        copy.percentileMethod,
        copy.apdexThresholds,
        copy.labelApdexThresholds,
        copy.granularityMs,
        copy.population,
        copy.seriesFilter,
        zone,
        copy.metadata,
        copy.labelView,
        copy.phases);
  }

  private final class MutableCopy {
    List<Percentile> percentiles = percentiles();
    PercentileMethod percentileMethod = percentileMethod();
    ApdexThresholds apdexThresholds = apdexThresholds();
    List<LabelApdexThresholds> labelApdexThresholds = labelApdexThresholds();
    long granularityMs = granularityMs();
    Population population = population();
    @Nullable Pattern seriesFilter = seriesFilter();
    ReportMetadata metadata = metadata();
    LabelView labelView = labelView();
    Set<Phase> phases = phases();
  }
}
