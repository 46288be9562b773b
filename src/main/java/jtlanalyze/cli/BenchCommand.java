package jtlanalyze.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import jtlanalyze.bench.runner.BenchmarkJsonRenderer;
import jtlanalyze.bench.runner.BenchmarkListener;
import jtlanalyze.bench.runner.BenchmarkParameters;
import jtlanalyze.bench.runner.BenchmarkRequest;
import jtlanalyze.bench.runner.BenchmarkResult;
import jtlanalyze.bench.runner.BenchmarkService;
import jtlanalyze.bench.runner.BenchmarkTextRenderer;
import jtlanalyze.output.TextContent;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code bench} command: measures annotated Java methods. */
@Command(
    name = "bench",
    description =
        "Measures the @Benchmark methods of classes that implement jtlanalyze.bench.Case, each in a forked JVM. For nanosecond-scale code, use JMH.%n",
    footerHeading = "%nExamples:%n",
    footer = {
      "  jtl-analyze bench samples/benchmarks",
      "  jtl-analyze bench samples/benchmarks --include Sorting --format json",
      "  jtl-analyze bench PriceBench.java --classpath 'target/classes:lib/*'"
    })
final class BenchCommand implements Callable<Integer>, BenchmarkListener {
  enum Format {
    TEXT,
    JSON
  }

  @Parameters(
      paramLabel = "PATH",
      arity = "1..*",
      description = "A .java file, a jar, or a directory of sources or classes.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = {"-cp", "--classpath"},
      paramLabel = "PATHS",
      description = "The class path of the code under test and its dependencies, as for java -cp.")
  List<String> classPaths = new ArrayList<>();

  @Option(
      names = "--include",
      paramLabel = "REGEX",
      description =
          "Run only benchmarks whose class name, method name or Class.method fully matches REGEX. May be repeated.")
  List<String> includePatterns = new ArrayList<>();

  @Option(
      names = "--jvm-option",
      paramLabel = "OPTION",
      description = "An option for each forked JVM, such as --jvm-option=-Xmx2g. May be repeated.")
  List<String> jvmOptions = new ArrayList<>();

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description =
          "Kill and fail a benchmark whose JVM runs longer than TIME (default: ${DEFAULT-VALUE}; 0 disables the timeout).")
  String timeout = "10m";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "The report directory (default: the first path's name plus -report).")
  @Nullable Path outputDirectory;

  @Option(names = "--no-report", description = "Do not write the report directory.")
  boolean noReport;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "The format of standard output: text (default) or json.")
  Format format = Format.TEXT;

  @Mixin HelpOptions helpOptions = new HelpOptions();

  private final Console console;

  BenchCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws InterruptedException {
    BenchmarkService service = new BenchmarkService(createRequest(), this);
    ShutdownHook shutdownHook = ShutdownHook.registerCleanup(service::close);
    try (shutdownHook;
        service) {
      return BenchmarkResult.filterFailures(service.runBenchmarks()).isEmpty()
          ? ExitStatus.SUCCESS
          : ExitStatus.USER_ERROR;
    }
  }

  private BenchmarkRequest createRequest() {
    Path defaultDirectory = Path.of(OutputOptions.getBaseName(paths.get(0)) + "-report");
    return new BenchmarkRequest(
        paths,
        classPaths,
        includePatterns.stream()
            .map(regex -> OptionConverters.compilePattern("--include", regex))
            .toList(),
        jvmOptions,
        OptionConverters.parseDurationMs("--timeout", timeout),
        noReport ? null : requireNonNullElse(outputDirectory, defaultDirectory));
  }

  @Override
  public void onBenchmarkStart(
      BenchmarkParameters parameters, int benchmarkNumber, int benchmarkCount) {
    if (console.errColumns() > 0) {
      console.printInfo(
          "[" + benchmarkNumber + "/" + benchmarkCount + "] " + parameters.getQualifiedName());
    }
  }

  @Override
  public void onBenchmarkOutput(BenchmarkParameters parameters, String output) {
    console.printInfo(
        parameters.getQualifiedName() + " printed:\n" + output.indent(2).stripTrailing());
  }

  @Override
  public void onResults(List<BenchmarkResult> results) {
    console.printContent(
        format == Format.JSON
            ? BenchmarkJsonRenderer.renderJson(results)
            : TextContent.of(
                BenchmarkTextRenderer.renderText(results, console.createTextStyle(false))));
    BenchmarkResult.filterFailures(results)
        .forEach(failure -> console.printError(failure.formatMessage()));
  }

  @Override
  public void onReportWritten(Path reportDirectory) {
    console.printInfo(
        "\nReport: " + reportDirectory + " (report.txt, summary.json, charts/ and data/)");
  }

  @Override
  public void onWarning(String message) {
    console.printWarning(message);
  }
}
