package jtlanalyze.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import jtlanalyze.concurrent.SectionProfiler;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.export.SeriesFormat;
import jtlanalyze.input.InputSource;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.service.AnalysisConfiguration;
import jtlanalyze.service.export.ExportRequest;
import jtlanalyze.service.export.ExportService;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code export} command: writes selected rows as a JTL, or a time series per label. */
@Command(
    name = "export",
    customSynopsis = "jtl-analyze export [OPTIONS] FILE...",
    description =
        "Writes the selected rows of all files as one CSV JTL, with any secrets that they contain. With --interval, writes the metrics of each interval and label instead.%n",
    footerHeading = "%nExamples:%n",
    footer = {
      "  jtl-analyze export a.jtl b.jtl --from 2m -o merged.jtl",
      "  jtl-analyze export results.jtl --interval 10s --format influx"
    })
final class ExportCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "CSV or XML results, or archives of them; - is standard input.")
  List<String> inputNames = new ArrayList<>();

  @Mixin HelpOptions helpOptions = new HelpOptions();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "The file to write, which must not be an input (default: standard output).")
  @Nullable Path outputFile;

  @Option(
      names = "--interval",
      paramLabel = "TIME",
      description = "Export a series with intervals of this length, by the samples' end times.")
  @Nullable String interval;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "The format of a series: csv (default), json or influx.")
  @Nullable SeriesFormat format;

  @ArgGroup(validate = false, heading = LabelOptions.HEADING)
  LabelOptions labelOptions = new LabelOptions();

  @ArgGroup(validate = false, heading = TimeOptions.HEADING)
  TimeOptions timeOptions = new TimeOptions();

  @ArgGroup(validate = false, heading = StatisticsOptions.HEADING)
  StatisticsOptions statisticsOptions = new StatisticsOptions();

  @ArgGroup(validate = false, heading = ReadingOptions.HEADING)
  ReadingOptions readingOptions = new ReadingOptions();

  private final Console console;

  ExportCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    ExportRequest request = createRequest();
    if (request.seriesOptions() == null && request.outputFile() == null && console.isTerminal()) {
      throw new UserException(
          "rows may contain secrets and control characters, so they are not written to a terminal. Specify --output FILE.");
    }
    rejectRedirectedInput(request);
    List<Diagnostic> warnings =
        ServiceRunner.runService(
            SectionProfiler.NO_OP,
            context -> new ExportService(context).exportSamples(request, console::printContent));
    console.printDiagnostics(warnings, List.of());
    return ExitStatus.SUCCESS;
  }

  private ExportRequest createRequest() {
    if (interval == null && format != null) {
      throw new UserException(
          "--format requires --interval. Without both, the rows are exported as a CSV JTL.");
    }
    AnalysisSettings settings =
        statisticsOptions.createSettings(AnalysisSettings.DEFAULT_PERCENTILES, 0);
    return new ExportRequest(
        inputNames.stream().map(console::resolveInput).toList(),
        new AnalysisConfiguration(
            readingOptions.createReadOptions(settings.zone()),
            readingOptions.parseMalformedRowLimit(),
            timeOptions.createSampleFilter(labelOptions),
            settings),
        interval == null
            ? null
            : new ExportRequest.SeriesOptions(
                OptionConverters.parseDurationMs("--interval", interval),
                requireNonNullElse(format, SeriesFormat.CSV)),
        Path.of("-").equals(outputFile) ? null : outputFile);
  }

  /** Covers shell redirection, on systems that expose the standard streams as files. */
  private static void rejectRedirectedInput(ExportRequest request) {
    if (File.separatorChar == '/') {
      for (InputSource input : request.inputs()) {
        ExportRequest.rejectInputAsOutput(
            requireNonNullElse(input.path(), Path.of("/dev/stdin")),
            requireNonNullElse(request.outputFile(), Path.of("/dev/stdout")));
      }
    }
  }
}
