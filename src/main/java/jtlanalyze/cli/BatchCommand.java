package jtlanalyze.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import jtlanalyze.concurrent.SectionProfiler;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.report.batch.BatchReport;
import jtlanalyze.report.batch.BatchRun;
import jtlanalyze.service.AnalysisConfiguration;
import jtlanalyze.service.BatchRequest;
import jtlanalyze.service.BatchService;
import jtlanalyze.service.GlobFilter;
import jtlanalyze.service.ServiceResult;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code batch} command: writes a report per result file and an index with trends. */
@Command(
    name = "batch",
    customSynopsis = "jtl-analyze batch [OPTIONS] PATH...",
    description =
        "Analyzes each result file in directories and archives separately, with an index and trends. The exit status is the highest of any file.%n",
    footerHeading = "%nExamples:%n",
    footer = {
      "  jtl-analyze batch ci-artifacts/",
      "  jtl-analyze batch artifacts.zip --gate 'p95<500ms' -o nightly",
      "  jtl-analyze batch builds/ --glob 'checkout-*.jtl' --no-report --format csv"
    })
final class BatchCommand implements Callable<Integer> {
  @Parameters(paramLabel = "PATH", description = "A directory, an archive or a result file.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--glob",
      paramLabel = "PATTERN",
      description =
          "Only files whose path suffix matches, as in '*.jtl' or 'nightly/**/*.csv'. May be repeated.")
  List<String> globPatterns = new ArrayList<>();

  @Mixin HelpOptions helpOptions = new HelpOptions();

  @ArgGroup(validate = false, heading = OutputOptions.HEADING)
  OutputOptions outputOptions = new OutputOptions();

  @ArgGroup(validate = false, heading = GateOptions.HEADING)
  GateOptions gateOptions = new GateOptions();

  @ArgGroup(validate = false, heading = ToleranceOptions.HEADING)
  ToleranceOptions toleranceOptions = new ToleranceOptions();

  @ArgGroup(validate = false, heading = LabelTableOptions.HEADING)
  LabelTableOptions labelTableOptions = new LabelTableOptions();

  @Mixin AnalysisOptions analysisOptions = new AnalysisOptions();

  private final Console console;

  BatchCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    GlobFilter globFilter = new GlobFilter(globPatterns);
    List<String> rootPaths = paths.isEmpty() ? globFilter.findRootDirectories() : paths;
    if (rootPaths.isEmpty()) {
      throw new UserException(
          "specify a directory or an archive, as in: jtl-analyze batch ci-artifacts/");
    }
    AnalysisConfiguration configuration =
        analysisOptions.createConfiguration(
            settings -> labelTableOptions.applyOptions(outputOptions.applyMetadata(settings)));
    Path outputDirectory =
        outputOptions.resolveOutputDirectory(OutputOptions.getBaseName(rootPaths.get(0)));
    BatchRequest request =
        new BatchRequest(
            rootPaths,
            globFilter,
            configuration,
            gateOptions.parseGates(configuration.settings()),
            toleranceOptions.parseTolerance(),
            outputOptions.title,
            analysisOptions.chartOptions.createReportOptions(outputDirectory));
    ConsoleProgressListener listener = new ConsoleProgressListener(console);
    ServiceResult<BatchReport> result =
        ServiceRunner.runService(
            SectionProfiler.NO_OP,
            context -> new BatchService(context, listener).analyzeBatch(request));

    BatchReport batchReport = result.report();
    if (batchReport.runs().isEmpty()) {
      batchReport.skippedFiles().forEach(skippedFile -> console.printWarning(skippedFile.reason()));
      throw new UserException(
          "no JMeter results in "
              + String.join(", ", rootPaths)
              + (globPatterns.isEmpty()
                  ? "."
                  : " match --glob " + String.join(" or ", globPatterns) + "."));
    }
    outputOptions.printReport(
        console,
        result,
        outputDirectory,
        "reports/ (one for each file), "
            + (request.reportOptions().chartKinds().isEmpty() ? "" : "charts/, ")
            + "report.txt, summary.md, index.json, index.csv and junit.xml");
    for (BatchRun run : batchReport.runs()) {
      console.printDiagnostics(run.file().dataLosses(), List.of());
      BatchReport.formatErrors(run.file()).forEach(console::printError);
    }
    return Math.max(
        listener.hasInternalError()
            ? ExitStatus.INTERNAL_ERROR
            : ExitStatus.fromStatus(batchReport.getStatus()),
        ChartOptions.reportRenderError(result, console));
  }
}
