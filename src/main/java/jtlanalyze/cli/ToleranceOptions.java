package jtlanalyze.cli;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jtlanalyze.comparison.Tolerance;
import jtlanalyze.text.TimeFormatter;
import picocli.CommandLine.Option;

/** The {@code --tolerance} option: the degradation thresholds for a regression. */
final class ToleranceOptions {
  static final String HEADING = "%nA regression is beyond noise and beyond a tolerance:%n";

  private static final Pattern PERCENTAGE_PATTERN =
      Pattern.compile("(\\d{1,6}(?:\\.\\d{1,6})?) ?(%|pp)");

  @Option(
      names = "--tolerance",
      split = ",",
      paramLabel = "LIMIT",
      description =
          "The relative and the absolute increase that a response time must both exceed, and the increase of the error rate in percentage points (default: 10%%,5ms,2pp).")
  List<String> limits = new ArrayList<>();

  Tolerance parseTolerance() {
    double relativePercent = Tolerance.DEFAULT.relativePercent();
    double absoluteMs = Tolerance.DEFAULT.absoluteMs();
    double errorRatePoints = Tolerance.DEFAULT.errorRatePoints();
    for (String limit : limits) {
      Matcher percentageMatcher = PERCENTAGE_PATTERN.matcher(limit.strip());
      BigDecimal durationMs = TimeFormatter.parseDurationMs(limit);
      if (durationMs != null) {
        absoluteMs = durationMs.doubleValue();
      } else if (!percentageMatcher.matches()) {
        throw OptionConverters.createInvalidValueException(
            "--tolerance", limit, "limits with their units, such as 20%,10ms,1pp");
      } else if (percentageMatcher.group(2).equals("%")) {
        relativePercent = Double.parseDouble(percentageMatcher.group(1));
      } else {
        errorRatePoints = Double.parseDouble(percentageMatcher.group(1));
      }
    }
    return new Tolerance(relativePercent, absoluteMs, errorRatePoints);
  }
}
