package jtlanalyze.cli;

import java.util.List;
import java.util.Locale;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.LabelView;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.MetricRegistry;
import jtlanalyze.model.LabelKind;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Options for the rows of the label table and their order. */
final class LabelTableOptions {
  static final String HEADING = "%nLabel table:%n";

  @Option(
      names = "--sort",
      paramLabel = "METRIC",
      description =
          "Sort by a metric of a rule, such as p95 or errors, worst first (default: by name).")
  @Nullable String sortMetricName;

  @Option(
      names = "--only",
      paramLabel = "KIND",
      description =
          "List only transactions, or only requests. Totals, gates and charts do not change.")
  @Nullable String kindName;

  AnalysisSettings applyOptions(AnalysisSettings settings) {
    return settings.withLabelView(new LabelView(parseSortMetric(settings), parseKind()));
  }

  private @Nullable Metric parseSortMetric(AnalysisSettings settings) {
    if (sortMetricName == null) {
      return null;
    }
    MetricRegistry registry = new MetricRegistry(settings);
    List<Metric> metrics = registry.findByRuleName(sortMetricName.strip().toLowerCase(Locale.ROOT));
    if (metrics.isEmpty()) {
      throw OptionConverters.createInvalidValueException(
          "--sort", sortMetricName, "one of " + registry.describeRuleNames());
    }
    // "errors" also denotes the count, but the table's Errors column is the percentage.
    return metrics.contains(Metric.ERROR_PERCENT) ? Metric.ERROR_PERCENT : metrics.get(0);
  }

  private @Nullable LabelKind parseKind() {
    if (kindName == null) {
      return null;
    }
    return switch (kindName.toLowerCase(Locale.ROOT)) {
      case "transactions" -> LabelKind.TRANSACTION;
      case "requests" -> LabelKind.REQUEST;
      default ->
          throw OptionConverters.createInvalidValueException(
              "--only", kindName, "transactions or requests");
    };
  }
}
