package jtlanalyze.api;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import jtlanalyze.comparison.NoVerdictReason;
import jtlanalyze.comparison.Tolerance;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.filter.LabelFilter;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.filter.TimeBound;
import org.jspecify.annotations.Nullable;

/** Collects the inputs and options. Text arguments have the syntax of the named option. */
public final class JtlAnalyzerBuilder {
  final List<Path> inputs = new ArrayList<>();
  final List<Path> metricFiles = new ArrayList<>();
  final List<String> gateRules = new ArrayList<>();
  final List<String> warningRules = new ArrayList<>();
  final List<String> sloRules = new ArrayList<>();
  private final List<String> includeRegexes = new ArrayList<>();
  private final List<String> excludeRegexes = new ArrayList<>();
  final Set<NoVerdictReason> allowedReasons = EnumSet.noneOf(NoVerdictReason.class);
  private @Nullable String from;
  private @Nullable String to;
  ZoneId zone = ZoneId.systemDefault();
  Tolerance tolerance = Tolerance.DEFAULT;
  @Nullable Path reportDirectory;
  boolean writesCharts = true;

  JtlAnalyzerBuilder() {}

  /** Adds a result file or an archive. */
  public JtlAnalyzerBuilder addInput(Path file) {
    inputs.add(file);
    return this;
  }

  /** Adds a file of server metrics, as {@code --metrics}. */
  public JtlAnalyzerBuilder addMetricsFile(Path file) {
    metricFiles.add(file);
    return this;
  }

  /** Adds a rule such as {@code p95<500ms}, as {@code --gate}. */
  public JtlAnalyzerBuilder addGate(String rule) {
    gateRules.add(rule);
    return this;
  }

  /** Adds a rule that does not affect the verdict, as {@code --warn}. */
  public JtlAnalyzerBuilder addWarning(String rule) {
    warningRules.add(rule);
    return this;
  }

  /** Adds a rule that a load step must meet to count as capacity, as {@code --slo}. */
  public JtlAnalyzerBuilder addSlo(String rule) {
    sloRules.add(rule);
    return this;
  }

  /** Selects the labels that match {@code regex}, as {@code --include}. */
  public JtlAnalyzerBuilder includeLabels(String regex) {
    includeRegexes.add(regex);
    return this;
  }

  /** Omits the labels that match {@code regex}, as {@code --exclude}. */
  public JtlAnalyzerBuilder excludeLabels(String regex) {
    excludeRegexes.add(regex);
    return this;
  }

  /** Selects a time range, as {@code --from} and {@code --to}; null leaves a bound open. */
  public JtlAnalyzerBuilder setTimeRange(@Nullable String from, @Nullable String to) {
    this.from = from;
    this.to = to;
    return this;
  }

  /** Sets the zone of dates without a zone, and of displayed times. Default: the system's. */
  public JtlAnalyzerBuilder setZone(ZoneId zone) {
    this.zone = zone;
    return this;
  }

  /**
   * Sets the largest change that is not a regression. Default: 10 %, 5 ms and 2 points.
   *
   * @throws IllegalArgumentException if a limit is negative or not finite
   */
  public JtlAnalyzerBuilder setTolerance(
      double relativePercent, double absoluteMs, double errorRatePoints) {
    tolerance = new Tolerance(relativePercent, absoluteMs, errorRatePoints);
    return this;
  }

  /**
   * Accepts a reason for no verdict in a comparison or trend, as {@code --allow}.
   *
   * @param reason "removed", "load-mismatch" or "inconclusive"
   * @throws IllegalArgumentException for any other {@code reason}
   */
  public JtlAnalyzerBuilder allowReason(String reason) {
    allowedReasons.add(
        NoVerdictReason.findByKey(reason)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "reason must be removed, load-mismatch or inconclusive, not " + reason)));
    return this;
  }

  /** Writes the full report to {@code directory}. By default no file is written. */
  public JtlAnalyzerBuilder setReportDirectory(Path directory) {
    reportDirectory = directory;
    return this;
  }

  /** Omits the charts, so that the java.desktop module is not needed. */
  public JtlAnalyzerBuilder disableCharts() {
    writesCharts = false;
    return this;
  }

  /**
   * Returns an analyzer with the current options.
   *
   * @throws JtlAnalyzerException if a rule, pattern or time is invalid
   */
  public JtlAnalyzer build() {
    try {
      return new JtlAnalyzer(this);
    } catch (UserException e) {
      throw JtlAnalyzer.handleFailure(e, reportDirectory, inputs);
    }
  }

  SampleFilter createFilter() {
    return new SampleFilter(
        new LabelFilter(
            List.of(), compilePatterns(includeRegexes), compilePatterns(excludeRegexes), List.of()),
        List.of(),
        true,
        parseTimeBound(from),
        parseTimeBound(to),
        SampleFilter.ALL_RUNS_SEPARATE,
        SampleFilter.DEFAULT_RUN_GAP_MS);
  }

  private static List<Pattern> compilePatterns(List<String> regexes) {
    try {
      return regexes.stream().map(LabelFilter::compilePattern).toList();
    } catch (PatternSyntaxException e) {
      throw new UserException(
          "a label pattern is not a regular expression: " + e.getDescription() + ".");
    }
  }

  private static @Nullable TimeBound parseTimeBound(@Nullable String text) {
    TimeBound bound = text == null ? null : TimeBound.parse(text);
    if (text != null && bound == null) {
      throw new UserException(
          "a time bound must be an offset such as 2m or -30s, or a time, not " + text + ".");
    }
    return bound;
  }
}
