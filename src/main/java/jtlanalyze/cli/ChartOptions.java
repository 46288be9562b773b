package jtlanalyze.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jtlanalyze.chart.ChartSize;
import jtlanalyze.report.chart.ChartKind;
import jtlanalyze.service.ReportOptions;
import jtlanalyze.service.ServiceResult;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Options for the charts of a report. */
final class ChartOptions {
  static final String HEADING = "%nCharts:%n";

  private static final int MIN_SIZE_PIXELS = 200;
  private static final int MAX_SIZE_PIXELS = 4000;

  /** The valid values of {@code --charts}, for the help text and shell completion. */
  static final class ChartNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Arrays.stream(ChartKind.values()).map(ChartKind::toString).iterator();
    }
  }

  @Option(
      names = "--charts",
      split = ",",
      paramLabel = "NAME",
      completionCandidates = ChartNames.class,
      description =
          "The charts to write (default: all), or none. Valid names: ${COMPLETION-CANDIDATES}.")
  List<String> chartNames = new ArrayList<>();

  @Option(
      names = "--chart-size",
      paramLabel = "WxH",
      description = "The image size in pixels (default: 1000x500).")
  @Nullable String chartSize;

  @Option(
      names = "--granularity",
      paramLabel = "TIME",
      description =
          "The bucket width of time charts, such as 500ms or 10s (default: by the duration).")
  @Nullable String granularity;

  /** Returns the bucket width in milliseconds, or 0 to derive it from the run duration. */
  long parseGranularityMs() {
    if (granularity == null) {
      return 0;
    }
    long granularityMs = OptionConverters.parseDurationMs("--granularity", granularity);
    if (granularityMs == 0) {
      throw OptionConverters.createInvalidValueException(
          "--granularity", granularity, "a duration of 1ms or more");
    }
    return granularityMs;
  }

  ReportOptions createReportOptions(@Nullable Path outputDirectory) {
    List<String> validNames = new ArrayList<>();
    new ChartNames().forEach(validNames::add);
    Set<ChartKind> kinds =
        chartNames.isEmpty() ? EnumSet.allOf(ChartKind.class) : EnumSet.noneOf(ChartKind.class);
    for (String name : chartNames.equals(List.of("none")) ? List.<String>of() : chartNames) {
      if (!validNames.contains(name.strip())) {
        throw OptionConverters.createInvalidValueException(
            "--charts", name, "one or more of " + String.join(", ", validNames));
      }
      kinds.add(ChartKind.values()[validNames.indexOf(name.strip())]);
    }
    return new ReportOptions(outputDirectory, kinds, parseChartSize());
  }

  /** Prints the rendering error of {@code result}, if any, and returns the exit status. */
  static int reportRenderError(ServiceResult<?> result, Console console) {
    String errorMessage = result.describeRenderFailure();
    if (errorMessage != null) {
      console.printError(errorMessage);
    }
    return errorMessage == null ? ExitStatus.SUCCESS : ExitStatus.USER_ERROR;
  }

  private ChartSize parseChartSize() {
    if (chartSize == null) {
      return ChartSize.DEFAULT;
    }
    Matcher sizeMatcher = Pattern.compile("(\\d{1,5})[xX×](\\d{1,5})").matcher(chartSize.strip());
    int width = sizeMatcher.matches() ? Integer.parseInt(sizeMatcher.group(1)) : 0;
    int height = width > 0 ? Integer.parseInt(sizeMatcher.group(2)) : 0;
    if (Math.min(width, height) < MIN_SIZE_PIXELS || Math.max(width, height) > MAX_SIZE_PIXELS) {
      throw OptionConverters.createInvalidValueException(
          "--chart-size",
          chartSize,
          "WIDTHxHEIGHT, each from " + MIN_SIZE_PIXELS + " to " + MAX_SIZE_PIXELS);
    }
    return new ChartSize(width, height);
  }
}
