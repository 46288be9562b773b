package jtlanalyze.cli;

import static java.util.stream.Collectors.joining;

import java.text.SimpleDateFormat;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jtlanalyze.cli.config.OptionBinder;
import jtlanalyze.cli.config.OptionValue;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.ApdexThresholds;
import jtlanalyze.metric.LabelApdexThresholds;
import jtlanalyze.report.AnalysisReport;
import jtlanalyze.stats.Percentile;

/** Converts JMeter's report and save-service properties to options and settings. */
final class JmeterProperties {
  static final String REPORT_PREFIX = "jmeter.reportgenerator.";
  static final String SAVE_SERVICE_PREFIX = "jmeter.save.saveservice.";
  static final String OUTPUT_DIRECTORY = REPORT_PREFIX + "outputdir";

  private static final String HTML_OUTPUT_DIRECTORY =
      REPORT_PREFIX + "exporter.html.property.output_dir";
  private static final String SERIES_FILTER = REPORT_PREFIX + "exporter.html.series_filter";
  private static final String LABEL_APDEX = REPORT_PREFIX + "apdex_per_transaction";
  private static final String SATISFIED_THRESHOLD = REPORT_PREFIX + "apdex_satisfied_threshold";
  private static final String TOLERATED_THRESHOLD = REPORT_PREFIX + "apdex_tolerated_threshold";
  private static final int MAX_NAMES_IN_WARNING = 12;
  private static final int MAX_EXPANDED_LENGTH = 1 << 16;
  private static final int MAX_REFERENCE_DEPTH = 100;

  private static final Pattern SUPPORTED_NAME_PATTERN =
      Pattern.compile(
          """
          jmeter\\.reportgenerator\\.(overall_granularity|report_title|sample_filter|outputdir
            |apdex_((satisfied|tolerated)_threshold|per_transaction)|(start|end)_date|date_format
            |exporter\\.html\\.(property\\.output_dir|series_filter))
          | aggregate_rpt_pct[123] | jmeter\\.save\\.saveservice\\..+ | sample_variables
          | sampleresult\\.timestamp\\.start
          """,
          Pattern.COMMENTS);
  private static final Pattern REFERENCE_PATTERN = Pattern.compile("(?<!\\\\)\\$\\{([^{}]+)}");
  private static final Pattern LABEL_APDEX_PATTERN =
      Pattern.compile("(?s)(.+):\\s*(\\d{1,13})\\s*\\|\\s*(\\d{1,13})");

  private final Map<String, String> properties;
  private final List<String> userPropertyNames;

  /** {@code userPropertyNames} are those of {@code properties} to warn about if unsupported. */
  JmeterProperties(Map<String, String> properties, List<String> userPropertyNames) {
    this.properties = properties;
    this.userPropertyNames = userPropertyNames;
  }

  static boolean hasSupportedProperty(Map<String, String> properties) {
    return properties.keySet().stream().anyMatch(SUPPORTED_NAME_PATTERN.asMatchPredicate());
  }

  void bindOutputDirectory(OptionBinder binder) {
    bindOption(binder, "--output", HTML_OUTPUT_DIRECTORY, UnaryOperator.identity());
    bindOption(binder, "--output", OUTPUT_DIRECTORY, UnaryOperator.identity());
  }

  /** Sets the options that are equivalent to the properties, except for --output. */
  void bindOptions(OptionBinder binder, ZoneId zone) {
    // Most runs have no properties, and linking the lambdas below would slow down their startup.
    if (properties.isEmpty()) {
      return;
    }
    bindOption(binder, "--granularity", REPORT_PREFIX + "overall_granularity", ms -> ms + "ms");
    bindOption(binder, "--title", REPORT_PREFIX + "report_title", UnaryOperator.identity());
    bindOption(binder, "--include", REPORT_PREFIX + "sample_filter", UnaryOperator.identity());
    for (String name : List.of(SATISFIED_THRESHOLD, TOLERATED_THRESHOLD)) {
      bindOption(binder, "--apdex", name, ignored -> formatApdexThresholds());
    }
    bindOption(
        binder,
        "--from",
        REPORT_PREFIX + "start_date",
        date -> convertDate("start_date", date, zone));
    bindOption(
        binder, "--to", REPORT_PREFIX + "end_date", date -> convertDate("end_date", date, zone));
    for (int percentileNumber = 1;
        percentileNumber <= AnalysisReport.DEFAULT_JMETER_PERCENTILES.size();
        percentileNumber++) {
      bindOption(
          binder,
          "--percentiles",
          "aggregate_rpt_pct" + percentileNumber,
          ignored ->
              parsePercentiles().stream().map(Percentile::getKey).collect(joining(",", "50,", "")));
    }
    bindOption(
        binder,
        "--timestamp-format",
        SAVE_SERVICE_PREFIX + "timestamp_format",
        UnaryOperator.identity());
    bindOption(
        binder,
        "--timestamps",
        "sampleresult.timestamp.start",
        isStartTimestamp -> Boolean.parseBoolean(isStartTimestamp) ? "start" : "end");
    JmeterColumns.inferColumns(properties)
        .ifPresent(
            columns ->
                binder.setValues(
                    "--columns", List.of(new OptionValue(columns, SAVE_SERVICE_PREFIX + "*"))));
  }

  /** Returns {@code settings} with the properties that have no equivalent option. */
  AnalysisSettings applySettings(AnalysisSettings settings) {
    if (properties.isEmpty()) {
      return settings;
    }
    AnalysisSettings updatedSettings =
        findProperty(LABEL_APDEX)
            .map(text -> settings.withLabelApdexThresholds(parseLabelApdexThresholds(text)))
            .orElse(settings);
    return findProperty(SERIES_FILTER)
        .map(
            regex ->
                updatedSettings.withSeriesFilter(
                    OptionConverters.compilePattern(SERIES_FILTER, regex)))
        .orElse(updatedSettings);
  }

  /** Returns the values of {@code aggregate_rpt_pct1} to {@code aggregate_rpt_pct3}. */
  List<Percentile> parsePercentiles() {
    List<Percentile> percentiles = new ArrayList<>(AnalysisReport.DEFAULT_JMETER_PERCENTILES);
    for (int i = 0; i < percentiles.size(); i++) {
      String name = "aggregate_rpt_pct" + (i + 1);
      percentiles.set(
          i,
          findProperty(name)
              .map(text -> OptionConverters.parsePercentile(name, text))
              .orElse(percentiles.get(i)));
    }
    return percentiles;
  }

  /** Returns a warning for each report property or Apdex entry that is ignored. */
  List<String> listWarnings() {
    if (properties.isEmpty()) {
      return List.of();
    }
    List<String> warnings = new ArrayList<>();
    splitLabelApdexEntries(findProperty(LABEL_APDEX).orElse(""))
        .filter(LABEL_APDEX_PATTERN.asMatchPredicate().negate())
        .map(entry -> LABEL_APDEX + ": ignoring '" + entry + "'; expected REGEX:MS|MS.")
        .forEach(warnings::add);
    formatUnusedPropertyWarning().ifPresent(warnings::add);
    return warnings;
  }

  private Optional<String> formatUnusedPropertyWarning() {
    List<String> unusedNames =
        userPropertyNames.stream()
            .filter(properties::containsKey)
            .filter(
                name ->
                    name.startsWith(REPORT_PREFIX)
                        || name.equals("backend_metrics_percentile_estimator"))
            .filter(SUPPORTED_NAME_PATTERN.asMatchPredicate().negate())
            .toList();
    int omittedCount = unusedNames.size() - MAX_NAMES_IN_WARNING;
    String nameList =
        unusedNames.stream().limit(MAX_NAMES_IN_WARNING).collect(joining(", "))
            + (omittedCount > 0 ? " and " + omittedCount + " more" : "");
    return unusedNames.isEmpty()
        ? Optional.empty()
        : Optional.of("Unsupported JMeter properties are ignored: " + nameList + ".");
  }

  private void bindOption(
      OptionBinder binder,
      String optionName,
      String propertyName,
      UnaryOperator<String> converter) {
    if (!binder.isOnCommandLine(optionName)) {
      findProperty(propertyName)
          .map(text -> List.of(new OptionValue(converter.apply(text), propertyName)))
          .ifPresent(values -> binder.setValues(optionName, values));
    }
  }

  /**
   * In JMeter, no sample is tolerated if the tolerated threshold is below the satisfied threshold.
   */
  private String formatApdexThresholds() {
    ApdexThresholds thresholds =
        new ApdexThresholds(
            parseThresholdMs(SATISFIED_THRESHOLD, ApdexThresholds.DEFAULT.satisfiedMs()),
            parseThresholdMs(TOLERATED_THRESHOLD, ApdexThresholds.DEFAULT.toleratedMs()));
    return thresholds.satisfiedMs() + "ms," + thresholds.getFrustrationThresholdMs() + "ms";
  }

  private long parseThresholdMs(String name, long defaultMs) {
    String text = findProperty(name).orElse(Long.toString(defaultMs)).strip();
    if (!text.matches("\\d{1,13}")) {
      throw OptionConverters.createInvalidValueException(name, text, "a number of milliseconds");
    }
    return Long.parseLong(text);
  }

  private static List<LabelApdexThresholds> parseLabelApdexThresholds(String text) {
    return splitLabelApdexEntries(text)
        .map(LABEL_APDEX_PATTERN::matcher)
        .filter(Matcher::matches)
        .map(
            entry ->
                new LabelApdexThresholds(
                    OptionConverters.compilePattern(LABEL_APDEX, entry.group(1).strip()),
                    new ApdexThresholds(
                        Long.parseLong(entry.group(2)), Long.parseLong(entry.group(3)))))
        .toList();
  }

  private static Stream<String> splitLabelApdexEntries(String text) {
    return Stream.of(text.split(";")).map(String::strip).filter(entry -> !entry.isEmpty());
  }

  /** Like JMeter, expands references in the report generator's own properties only. */
  private Optional<String> findProperty(String name) {
    boolean isExpanded = name.startsWith(REPORT_PREFIX) && !name.equals(OUTPUT_DIRECTORY);
    return Optional.ofNullable(properties.get(name))
        .map(text -> isExpanded ? expandReferences(name, text) : text);
  }

  /** Replaces each ${name} with that property's value. An undefined reference is not replaced. */
  private String expandReferences(String name, String text) {
    String currentText = text;
    for (int depth = 0; depth < MAX_REFERENCE_DEPTH; depth++) {
      StringBuilder expandedText = new StringBuilder();
      Matcher reference = REFERENCE_PATTERN.matcher(currentText);
      while (expandedText.length() <= MAX_EXPANDED_LENGTH && reference.find()) {
        String value = properties.getOrDefault(reference.group(1), reference.group());
        reference.appendReplacement(expandedText, Matcher.quoteReplacement(value));
      }
      if (expandedText.length() > MAX_EXPANDED_LENGTH) {
        break;
      }
      String nextText = reference.appendTail(expandedText).toString();
      if (nextText.equals(currentText)) {
        return currentText;
      }
      currentText = nextText;
    }
    throw new UserException(
        name
            + ": its ${...} references are circular or expand to more than "
            + MAX_EXPANDED_LENGTH
            + " characters.");
  }

  private String convertDate(String propertyName, String date, ZoneId zone) {
    String pattern = findProperty(REPORT_PREFIX + "date_format").orElse("yyyyMMddHHmmss");
    try {
      SimpleDateFormat format = new SimpleDateFormat(pattern, Locale.ENGLISH);
      format.setTimeZone(TimeZone.getTimeZone(zone));
      return format.parse(date).toInstant().toString();
    } catch (java.text.ParseException | IllegalArgumentException e) {
      throw OptionConverters.createInvalidValueException(
          REPORT_PREFIX + propertyName, date, "a date in the form " + pattern);
    }
  }
}
