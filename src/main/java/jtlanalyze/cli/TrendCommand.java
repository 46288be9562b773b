package jtlanalyze.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import jtlanalyze.concurrent.SectionProfiler;
import jtlanalyze.report.trend.TrendReport;
import jtlanalyze.service.ReportOptions;
import jtlanalyze.service.ServiceResult;
import jtlanalyze.service.TrendRequest;
import jtlanalyze.service.TrendService;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.trend.Trend;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code trend} command: finds steps and drift in a history of runs. */
@Command(
    name = "trend",
    customSynopsis = "jtl-analyze trend [OPTIONS] PATH...",
    description =
        "Finds steps and drift in a history of runs, for each label and in total. Exit status 1 if the latest run is worse than the reference level, 2 if there is no verdict.%n",
    footerHeading = "%nExamples:%n",
    footer = {
      "  jtl-analyze trend history/",
      "  jtl-analyze trend history/ --since history/release-2.0.json",
      "  jtl-analyze trend nightly/*.jtl --from 2m --tolerance 20%%"
    })
final class TrendCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description =
          "A run's summary.json, report directory or result file, or a directory of these.")
  List<String> paths = new ArrayList<>();

  @Mixin HelpOptions helpOptions = new HelpOptions();

  @Option(
      names = "--since",
      paramLabel = "FILE",
      description =
          "The run at which the reference level starts (default: the earliest stable runs).")
  @Nullable Path sincePath;

  @Mixin ComparisonOptions options = new ComparisonOptions();

  private final Console console;

  TrendCommand(Console console) {
    this.console = console;
  }

  /** Differs from the base name of {@code firstPath}, whose own report it must not replace. */
  static String getReportBaseName(String firstPath) {
    return OutputOptions.getBaseName(firstPath) + "-trend";
  }

  @Override
  public Integer call() {
    ReportOptions reportOptions =
        options.createReportOptions(
            options.outputOptions.resolveOutputDirectory(getReportBaseName(paths.get(0))));
    TrendRequest request =
        new TrendRequest(
            paths.stream().map(Path::of).toList(),
            sincePath,
            options.createConfiguration(),
            options.toleranceOptions.parseTolerance(),
            options.parseAllowedReasons(),
            options.outputOptions.title,
            reportOptions);
    ServiceResult<TrendReport> result =
        ServiceRunner.runService(
            SectionProfiler.NO_OP,
            context ->
                new TrendService(context, new ConsoleProgressListener(console))
                    .analyzeTrend(request));
    Trend trend = result.report().trend();
    if (!trend.skippedRuns().isEmpty()) {
      int otherCount = trend.skippedRuns().size() - 1;
      console.printWarning(
          trend.skippedRuns().get(0).formatMessage()
              + (otherCount > 0
                  ? " The report lists "
                      + NumberFormatter.formatCount(otherCount, "other skipped run")
                      + "."
                  : ""));
    }
    return options.printResult(console, result, trend.verdict(), reportOptions, "trend");
  }
}
