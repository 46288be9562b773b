package jtlanalyze.gate;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.MetricRegistry;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.stats.Percentile;
import jtlanalyze.text.SecretMasker;
import jtlanalyze.text.TimeFormatter;
import org.jspecify.annotations.Nullable;

/** Parses and validates gate rules before any result file is opened. */
public final class GateParser {
  /** The scope extends to the last colon, because a label may contain colons. */
  private static final Pattern RULE_PATTERN =
      Pattern.compile("(?s)(?:(.*):)?\\s*([A-Za-z][\\w.]*)\\s*(<=|>=|==|<|>|=)\\s*([^:<>=#]+)");

  private static final Pattern QUANTITY_PATTERN =
      Pattern.compile("(\\d{1,15}(?:\\.\\d+)?|\\.\\d+) *(.*)");
  private static final Pattern READING_PATTERN =
      Pattern.compile("(-?(?:\\d{1,18}(?:\\.\\d+)?|\\.\\d+)) *%?");
  private static final Pattern GROUPED_COUNT_PATTERN =
      Pattern.compile("[1-9]\\d{0,2}(?:[.,]\\d{3})+");

  /** Matches a value of at least 10 with the unit m, which is implausible as minutes. */
  private static final Pattern BARE_MINUTE_PATTERN = Pattern.compile("(0*[1-9]\\d[\\d.]*) *[mM]");

  private static final Pattern COMMENT_START_PATTERN = Pattern.compile("(^|\\s)#");

  private final MetricRegistry metricRegistry;

  public GateParser(AnalysisSettings settings) {
    metricRegistry = new MetricRegistry(settings);
  }

  public Gate parse(String text) {
    String rule = Normalizer.normalize(text.strip(), Normalizer.Form.NFC);
    Matcher ruleMatcher = RULE_PATTERN.matcher(rule);
    if (!ruleMatcher.matches()) {
      throw createInvalidRuleException(
          rule, "write [SCOPE: ]METRIC OP VALUE, as in 'p95<500ms' or 'Login: errors<1%'");
    }
    GateScope scope =
        ruleMatcher.group(1) == null
            ? null
            : new GateScope(SecretMasker.maskName(ruleMatcher.group(1).strip()));
    try {
      if (scope != null) {
        scope.compilePattern();
      }
    } catch (PatternSyntaxException e) {
      throw createInvalidRuleException(
          rule, "its scope is not a regular expression: " + e.getDescription());
    }
    // Only the scope is masked: as a whole, "Cookie: errors=0" is parsed as a header.
    String maskedRule =
        scope == null
            ? rule
            : SecretMasker.maskName(ruleMatcher.group(1)) + rule.substring(ruleMatcher.end(1));
    String thresholdText = ruleMatcher.group(4).strip();
    Metric metric = parseMetric(ruleMatcher.group(2).toLowerCase(Locale.ROOT), thresholdText, rule);
    Matcher readingMatcher = READING_PATTERN.matcher(thresholdText);
    boolean isServerMetricRule =
        scope != null && !scope.isWildcard() && metric.isResponseTime() && readingMatcher.matches();
    return new Gate(
        maskedRule,
        scope,
        metric,
        RelationalOperator.of(ruleMatcher.group(3)),
        isServerMetricRule
            ? Double.parseDouble(readingMatcher.group(1))
            : parseThreshold(metric.unit(), thresholdText, rule),
        isServerMetricRule,
        GateLevel.ERROR);
  }

  /** Rejects the rules on server metrics, except warnings, for a command that reads none. */
  public static void rejectServerMetricRules(List<Gate> gates, String commandName) {
    for (Gate gate : gates) {
      if (gate.isServerMetricRule() && !gate.isWarning()) {
        throw createMissingUnitException(
            gate.getRule(), ", and " + commandName + " cannot evaluate a rule on a server metric");
      }
    }
  }

  static UserException createMissingUnitException(String rule, String suffix) {
    return createInvalidRuleException(rule, "a time needs a unit, as in 500ms or 1.5s" + suffix);
  }

  /** Parses one rule per line. A # starts a comment unless it is part of a label. */
  public List<Gate> parseLines(String fileName, String content) {
    List<Gate> gates = new ArrayList<>();
    List<String> lines = content.replace("\uFEFF", "").lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String rule = stripComment(lines.get(i).strip());
      try {
        if (!rule.isEmpty()) {
          gates.add(parse(rule));
        }
      } catch (UserException e) {
        throw new UserException(fileName + ", line " + (i + 1) + ": " + e.getMessage());
      }
    }
    if (gates.isEmpty()) {
      throw new UserException(fileName + " has no rules, so every test would pass.");
    }
    return gates;
  }

  private static String stripComment(String line) {
    for (Matcher commentMatcher = COMMENT_START_PATTERN.matcher(line); commentMatcher.find(); ) {
      String textBeforeComment = line.substring(0, commentMatcher.start());
      if (textBeforeComment.isEmpty() || RULE_PATTERN.matcher(textBeforeComment).matches()) {
        return textBeforeComment;
      }
    }
    return line;
  }

  private Metric parseMetric(String metricName, String thresholdText, String rule) {
    List<Metric> metrics = metricRegistry.findByRuleName(metricName);
    if (metrics.isEmpty()) {
      throw createInvalidRuleException(
          rule,
          "there is no metric '"
              + metricName
              + "'. There are "
              + metricRegistry.describeRuleNames());
    }
    rejectFractionalPercentile(metrics.get(0).percentile(), metricName, rule);
    return metrics.stream()
        .filter(metric -> (metric.unit() == MetricUnit.PERCENT) == thresholdText.endsWith("%"))
        .findFirst()
        .orElse(metrics.get(0));
  }

  /** Rejects a quantile such as p0.95, which as a percentile would pass almost any test. */
  private static void rejectFractionalPercentile(
      @Nullable Percentile percentile, String metricName, String rule) {
    if (percentile != null && percentile.percent().compareTo(BigDecimal.ONE) < 0) {
      String likelyName =
          metricName.replaceFirst(
              "[\\d.]+$", percentile.percent().movePointRight(2).toPlainString());
      throw createInvalidRuleException(
          rule, "a percentile is from 1 to 100; for '" + metricName + "', write " + likelyName);
    }
  }

  private static double parseThreshold(MetricUnit unit, String thresholdText, String rule) {
    if (unit == MetricUnit.MS) {
      BigDecimal thresholdMs = TimeFormatter.parseDurationMs(thresholdText);
      if (thresholdMs == null) {
        throw createMissingUnitException(rule, "");
      }
      // 500m is usually a typo for 500ms, and as minutes it would pass almost any test.
      Matcher minuteMatcher = BARE_MINUTE_PATTERN.matcher(thresholdText);
      if (minuteMatcher.matches()) {
        throw createInvalidRuleException(
            rule,
            "the unit m is ambiguous; write "
                + minuteMatcher.group(1)
                + "ms for milliseconds, or "
                + minuteMatcher.group(1)
                + "min for minutes");
      }
      return thresholdMs.doubleValue();
    }
    Matcher quantityMatcher = QUANTITY_PATTERN.matcher(thresholdText);
    double number =
        quantityMatcher.matches() ? Double.parseDouble(quantityMatcher.group(1)) : Double.NaN;
    String suffix = Double.isNaN(number) ? "?" : quantityMatcher.group(2);
    switch (unit) {
      case PERCENT -> {
        // Other tools disagree on whether 0.01 means 1% or 0.01%; only 0 is unambiguous.
        requireCondition(
            !suffix.isEmpty() || number == 0,
            rule,
            "an error rate needs a percent sign, as in 1% for the fraction 0.01");
        requireCondition(
            (suffix.isEmpty() || suffix.equals("%")) && number <= 100,
            rule,
            "write a percentage from 0% to 100%");
      }
      case COUNT -> {
        requireCondition(
            !GROUPED_COUNT_PATTERN.matcher(thresholdText).matches(),
            rule,
            "write a count without thousands separators");
        requireCondition(
            suffix.isEmpty() && number == Math.rint(number),
            rule,
            "a count is an integer; for an error rate, write 1%");
      }
      case SCORE -> requireCondition(suffix.isEmpty() && number <= 1, rule, "Apdex is from 0 to 1");
      default ->
          requireCondition(
              List.of("", "/s", "/min").contains(suffix),
              rule,
              "write a throughput as 100, 100/s or 6000/min");
    }
    return suffix.equals("/min") ? number / 60 : number;
  }

  private static void requireCondition(boolean condition, String rule, String reason) {
    if (!condition) {
      throw createInvalidRuleException(rule, reason);
    }
  }

  private static UserException createInvalidRuleException(String rule, String reason) {
    return new UserException(
        "cannot parse the rule '" + SecretMasker.maskName(rule) + "': " + reason + ".");
  }

  /** Parses {@code [SCOPE: ]RATE} as the rule that the scope's throughput is at least that rate. */
  public Gate parseTargetRate(String text) {
    int rateIndex = text.lastIndexOf(':') + 1;
    String rate = text.substring(rateIndex).strip();
    if (!rate.matches("(?=[0-9.]*[1-9])\\d{1,15}(\\.\\d+)? *(/s|/min)?")) {
      throw new UserException(
          "--target-rate takes [SCOPE: ]RATE, as in 150/s or 'Login: 600/min', not '"
              + SecretMasker.maskName(text)
              + "'.");
    }
    return parse(text.substring(0, rateIndex) + " throughput>=" + rate);
  }
}
