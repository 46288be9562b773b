package jtlanalyze.cli;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import jtlanalyze.comparison.NoVerdictReason;
import jtlanalyze.comparison.Verdict;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.service.AnalysisConfiguration;
import jtlanalyze.service.ReportOptions;
import jtlanalyze.service.ServiceResult;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** Options shared by {@code compare} and {@code trend}. */
final class ComparisonOptions {
  @Option(
      names = "--allow",
      split = ",",
      paramLabel = "REASON",
      description =
          "Accept these reasons for no verdict: removed (labels are missing), load-mismatch, inconclusive.")
  List<String> allowedReasonKeys = new ArrayList<>();

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "For dates without a zone, and for displaying times (default: the system's).")
  @Nullable String zone;

  @Option(
      names = "--charts",
      split = ",",
      paramLabel = "none",
      hideParamSyntax = true,
      description = "Write no charts. Java then needs no java.desktop module.")
  List<String> chartNames = new ArrayList<>();

  @Option(
      names = "--chart-size",
      paramLabel = "WxH",
      description = "The image size in pixels (default: 1000x500).")
  @Nullable String chartSize;

  @ArgGroup(validate = false, heading = ToleranceOptions.HEADING)
  ToleranceOptions toleranceOptions = new ToleranceOptions();

  @ArgGroup(validate = false, heading = OutputOptions.HEADING)
  OutputOptions outputOptions = new OutputOptions();

  @ArgGroup(validate = false, heading = LabelOptions.HEADING)
  LabelOptions labelOptions = new LabelOptions();

  @ArgGroup(validate = false, heading = TimeOptions.HEADING)
  TimeOptions timeOptions = new TimeOptions();

  @ArgGroup(validate = false, heading = ReadingOptions.HEADING)
  ReadingOptions readingOptions = new ReadingOptions();

  AnalysisConfiguration createConfiguration() {
    ZoneId zoneId = OptionConverters.parseZone(zone);
    return new AnalysisConfiguration(
        readingOptions.createReadOptions(zoneId),
        readingOptions.parseMalformedRowLimit(),
        timeOptions.createSampleFilter(labelOptions),
        outputOptions.applyMetadata(AnalysisSettings.createDefault(zoneId)));
  }

  Set<NoVerdictReason> parseAllowedReasons() {
    return allowedReasonKeys.stream()
        .map(ComparisonOptions::parseReason)
        .collect(Collectors.toSet());
  }

  ReportOptions createReportOptions(@Nullable Path outputDirectory) {
    ChartOptions chartOptions = new ChartOptions();
    chartOptions.chartNames = chartNames;
    chartOptions.chartSize = chartSize;
    return chartOptions.createReportOptions(outputDirectory);
  }

  /** Prints the report and its diagnostics, and returns the exit status. */
  int printResult(
      Console console,
      ServiceResult<?> result,
      Verdict verdict,
      ReportOptions reportOptions,
      String dataFileName) {
    outputOptions.printReport(
        console,
        result,
        reportOptions.outputDirectory(),
        "report.txt, summary.md, "
            + dataFileName
            + ".json, "
            + dataFileName
            + ".csv"
            + (reportOptions.chartKinds().isEmpty()
                ? " and junit.xml"
                : ", junit.xml, charts/ and data/"));
    console.printDiagnostics(verdict.warnings(), verdict.blockingIssues());
    return Math.max(
        ExitStatus.fromStatus(verdict.getStatus()),
        ChartOptions.reportRenderError(result, console));
  }

  private static NoVerdictReason parseReason(String key) {
    return NoVerdictReason.findByKey(key)
        .orElseThrow(
            () ->
                OptionConverters.createInvalidValueException(
                    "--allow", key, "some of removed, load-mismatch, inconclusive"));
  }
}
