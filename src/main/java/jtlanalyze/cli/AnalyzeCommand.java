package jtlanalyze.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import jtlanalyze.bench.Timers;
import jtlanalyze.cli.config.OptionBinder;
import jtlanalyze.concurrent.SectionProfiler;
import jtlanalyze.gate.Gate;
import jtlanalyze.input.InputSource;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.Phase;
import jtlanalyze.output.format.OutputFormat;
import jtlanalyze.report.AnalysisReport;
import jtlanalyze.service.AnalysisConfiguration;
import jtlanalyze.service.AnalysisRequest;
import jtlanalyze.service.AnalysisService;
import jtlanalyze.service.ReportOptions;
import jtlanalyze.service.ServiceResult;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The default command: analyzes result files as one test and writes a report. */
@Command(
    name = "jtl-analyze",
    customSynopsis = {
      "jtl-analyze [OPTIONS] FILE...            analyze JMeter results",
      "       jtl-analyze compare BASELINE CANDIDATE   test two runs for a regression",
      "       jtl-analyze trend PATH...                find steps and drift in many runs",
      "       jtl-analyze batch PATH...                analyze many files, with trends",
      "       jtl-analyze watch FILE...                follow a test while it runs",
      "       jtl-analyze export FILE...               write filtered rows or a series",
      "       jtl-analyze bench PATH...                time Java methods",
      ""
    },
    description =
        "Prints exact statistics of a JMeter test, and writes a report with charts. Each other command has its own --help.%n",
    footerHeading = "%nExamples:%n",
    footer = {
      "  jtl-analyze results.jtl",
      "  jtl-analyze gen1.jtl gen2.jtl.gz -o nightly --from 2m --to -30s",
      "  jtl-analyze results.jtl --percentiles 50,99,99.9 --no-report --format json",
      "  jtl-analyze results.jtl --gate 'p95<500ms' --gate 'Login: errors<1%%'"
    })
final class AnalyzeCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      description =
          "CSV or XML results, also compressed or archived; - is standard input. Several are one test.")
  List<String> inputPaths = new ArrayList<>();

  @Option(names = "--timings", description = "Print the time spent in each phase of this run.")
  boolean showTimings;

  @Mixin HelpOptions helpOptions = new HelpOptions();

  @ArgGroup(validate = false, heading = OutputOptions.HEADING)
  OutputOptions outputOptions = new OutputOptions();

  @ArgGroup(validate = false, heading = GateOptions.HEADING)
  GateOptions gateOptions = new GateOptions();

  @ArgGroup(validate = false, heading = DiagnosisCommandOptions.HEADING)
  DiagnosisGroup diagnosisGroup = new DiagnosisGroup();

  @ArgGroup(validate = false, heading = LabelTableOptions.HEADING)
  LabelTableOptions labelTableOptions = new LabelTableOptions();

  @Mixin AnalysisOptions analysisOptions = new AnalysisOptions();

  @ArgGroup(validate = false, heading = JmeterOptions.HEADING)
  JmeterOptions jmeterOptions = new JmeterOptions();

  @Spec @Nullable CommandSpec spec;

  /** Server metrics belong to one test, so batch does not have that option. */
  static final class DiagnosisGroup {
    @ArgGroup(validate = false)
    DiagnosisCommandOptions diagnosisOptions = new DiagnosisCommandOptions();

    @Option(
        names = "--metrics",
        paramLabel = "FILE",
        description =
            "Server metrics: PerfMon, JMXMon, Prometheus JSON, Grafana or other CSV, sadf -d. May be repeated.")
    List<Path> metricFiles = new ArrayList<>();
  }

  private final Console console;
  private JmeterProperties jmeterProperties = new JmeterProperties(Map.of(), List.of());

  AnalyzeCommand(Console console) {
    this.console = console;
  }

  /** GitLab's report has latency percentiles, which are computed only on demand. */
  private List<Metric> listFormatMetrics() {
    return outputOptions.format == OutputFormat.GITLAB
        ? List.of(Metric.MEAN.applyToPhase(Phase.LATENCY))
        : List.of();
  }

  /** Sets the options that JMeter's options and properties imply. Precedes {@link #call}. */
  void applyJmeterOptions(OptionBinder binder) {
    jmeterProperties = jmeterOptions.loadProperties(binder, console);
    jmeterProperties.bindOptions(
        binder, OptionConverters.parseZone(analysisOptions.statisticsOptions.zone));
  }

  @Override
  public Integer call() {
    CommandLine commandLine = requireNonNull(spec).commandLine();
    if (inputPaths.isEmpty() && jmeterOptions.inputPaths.isEmpty()) {
      throw new ParameterException(
          commandLine, "missing FILE. Specify a result file, as in: jtl-analyze results.jtl");
    }
    List<String> inputNames =
        Stream.concat(jmeterOptions.inputPaths.stream(), inputPaths.stream()).toList();
    jmeterProperties.listWarnings().forEach(console::printWarning);
    AnalysisConfiguration configuration =
        analysisOptions.createConfiguration(
            settings ->
                labelTableOptions.applyOptions(
                    outputOptions
                        .applyMetadata(jmeterProperties.applySettings(settings))
                        .withPhasesOf(listFormatMetrics())));
    List<Gate> gates = gateOptions.parseGates(configuration.settings());
    Path outputDirectory =
        outputOptions.resolveOutputDirectory(OutputOptions.getBaseName(inputNames.get(0)));
    ReportOptions reportOptions =
        analysisOptions
            .chartOptions
            .createReportOptions(outputDirectory)
            .withPageRendering(outputOptions.format == OutputFormat.HTML)
            .withJmeterDashboardReplacement(jmeterOptions.forceFlags.length > 0);
    AnalysisRequest request =
        new AnalysisRequest(
            inputNames.stream().map(console::resolveInput).toList(),
            configuration,
            gates,
            diagnosisGroup.diagnosisOptions.createDiagnosisOptions(configuration.settings()),
            diagnosisGroup.metricFiles.stream().map(InputSource::of).toList(),
            outputOptions.title,
            jmeterProperties.parsePercentiles(),
            reportOptions,
            outputOptions.format == OutputFormat.JSON);
    Timers timers = new Timers();
    ServiceResult<AnalysisReport> result =
        ServiceRunner.runService(
            showTimings ? timers::task : SectionProfiler.NO_OP,
            context ->
                new AnalysisService(context, new ConsoleProgressListener(console))
                    .analyze(request));

    AnalysisReport report = result.report();
    outputOptions.printReport(
        console,
        result,
        outputDirectory,
        "report.txt (every row of every table), summary.json, summary.md, statistics.csv, charts/ and data/");
    console.printDiagnostics(
        report.analysis().warnings(), report.gateEvaluation().blockingIssues());
    if (showTimings) {
      console.printInfo(timers.text().stripTrailing());
    }
    return Math.max(
        ExitStatus.fromStatus(report.gateEvaluation().getStatus()),
        ChartOptions.reportRenderError(result, console));
  }
}
