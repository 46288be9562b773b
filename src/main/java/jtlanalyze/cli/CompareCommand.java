package jtlanalyze.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import jtlanalyze.comparison.Tolerance;
import jtlanalyze.concurrent.SectionProfiler;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.InputSource;
import jtlanalyze.report.comparison.ComparisonReport;
import jtlanalyze.service.AnalysisConfiguration;
import jtlanalyze.service.ComparisonRequest;
import jtlanalyze.service.ComparisonService;
import jtlanalyze.service.ReportOptions;
import jtlanalyze.service.ServiceResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The {@code compare} command: tests each label of two runs for a regression. */
@Command(
    name = "compare",
    customSynopsis = "jtl-analyze compare [OPTIONS] BASELINE CANDIDATE",
    description =
        "Distinguishes a regression from noise, for each label and in total. Exit status 1 if there is one, 2 if there is no verdict.%n",
    footerHeading = "%nExamples:%n",
    footer = {
      "  jtl-analyze compare before.jtl after.jtl",
      "  jtl-analyze compare baseline/summary.json results.jtl -o comparison",
      "  jtl-analyze compare before.jtl after.jtl --from 2m --tolerance 20%%,10ms,1pp"
    })
final class CompareCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "BASELINE",
      description = "A result file, or the summary.json of its report; - is standard input.")
  String baselinePath = "";

  @Parameters(
      index = "1",
      paramLabel = "CANDIDATE",
      description = "The newer run, in the same formats.")
  String candidatePath = "";

  @Mixin HelpOptions helpOptions = new HelpOptions();

  @Mixin ComparisonOptions options = new ComparisonOptions();

  private final Console console;

  CompareCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    Tolerance tolerance = options.toleranceOptions.parseTolerance();
    AnalysisConfiguration configuration = options.createConfiguration();
    if (baselinePath.equals("-") && candidatePath.equals("-")) {
      throw new UserException("only one of BASELINE and CANDIDATE can be standard input.");
    }
    // Use both base names: the baseline's alone would overwrite the baseline's report.
    String reportBaseName = OutputOptions.getBaseName(baselinePath, candidatePath);
    ReportOptions reportOptions =
        options.createReportOptions(options.outputOptions.resolveOutputDirectory(reportBaseName));
    ComparisonRequest request =
        new ComparisonRequest(
            resolveInput(baselinePath),
            resolveInput(candidatePath),
            configuration,
            tolerance,
            options.parseAllowedReasons(),
            options.outputOptions.title,
            reportOptions);
    ServiceResult<ComparisonReport> result =
        ServiceRunner.runService(
            SectionProfiler.NO_OP,
            context ->
                new ComparisonService(context, new ConsoleProgressListener(console))
                    .compare(request));

    return options.printResult(
        console, result, result.report().comparison().verdict(), reportOptions, "comparison");
  }

  /** Resolves a report directory to its summary.json. */
  private InputSource resolveInput(String name) {
    Path summaryPath = Path.of(name, "summary.json");
    return console.resolveInput(Files.isRegularFile(summaryPath) ? summaryPath.toString() : name);
  }
}
