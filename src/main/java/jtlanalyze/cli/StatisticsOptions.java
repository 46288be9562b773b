package jtlanalyze.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.ApdexThresholds;
import jtlanalyze.metric.Population;
import jtlanalyze.stats.Percentile;
import jtlanalyze.stats.PercentileMethod;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Options that configure how metrics are computed. */
final class StatisticsOptions {
  static final String HEADING = "%nMetrics:%n";

  @Option(
      names = "--percentiles",
      split = ",",
      paramLabel = "P",
      description =
          "Any list, such as 50,99.9,floor99 (default: 50,90,95,99; in watch, 99,99.9,99.99).")
  List<String> percentiles = new ArrayList<>();

  @Option(
      names = "--percentile-method",
      paramLabel = "METHOD",
      description = "exact (default), jmeter, aggregate-report, waterline or bucket-mean.")
  String percentileMethod = PercentileMethod.EXACT.toString();

  @Option(
      names = "--apdex",
      paramLabel = "T,F",
      description = "The satisfied and tolerated times (default: 500ms,1500ms).")
  @Nullable String apdex;

  /** Null unless given, because the default depends on the command. */
  @Option(
      names = "--population",
      paramLabel = "NAME",
      description =
          "What the errors table, the charts and the lines of watch count: net (default), or jmeter, which adds sub-results (default with -g and in watch).")
  @Nullable String population;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "For dates without a zone, and for displaying times (default: the system's).")
  @Nullable String zone;

  AnalysisSettings createSettings(List<Percentile> defaultPercentiles, long granularityMs) {
    Map<String, Percentile> percentilesByKey = new LinkedHashMap<>();
    percentiles.stream()
        .map(text -> OptionConverters.parsePercentile("--percentiles", text))
        .forEach(percentile -> percentilesByKey.put(percentile.getKey(), percentile));
    return AnalysisSettings.createDefault(OptionConverters.parseZone(zone))
        .withPercentiles(
            percentilesByKey.isEmpty()
                ? defaultPercentiles
                : List.copyOf(percentilesByKey.values()),
            parseConstant("--percentile-method", percentileMethod, PercentileMethod.values()))
        .withApdexThresholds(parseApdexThresholds())
        .withGranularityMs(granularityMs)
        .withPopulation(
            population == null
                ? Population.NET
                : parseConstant("--population", population, Population.values()));
  }

  private static <E> E parseConstant(String option, String text, E[] constants) {
    List<String> names = Arrays.stream(constants).map(Object::toString).toList();
    int index = names.indexOf(text.toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw OptionConverters.createInvalidValueException(
          option, text, "one of " + String.join(", ", names));
    }
    return constants[index];
  }

  private ApdexThresholds parseApdexThresholds() {
    if (apdex == null) {
      return ApdexThresholds.DEFAULT;
    }
    long[] thresholdsMs =
        Arrays.stream(apdex.split(",", -1))
            .mapToLong(text -> OptionConverters.parseDurationMs("--apdex", text))
            .toArray();
    if (thresholdsMs.length != 2 || thresholdsMs[0] > thresholdsMs[1]) {
      throw OptionConverters.createInvalidValueException(
          "--apdex", apdex, "two times, the shorter first, such as 500ms,1500ms");
    }
    return new ApdexThresholds(thresholdsMs[0], thresholdsMs[1]);
  }
}
