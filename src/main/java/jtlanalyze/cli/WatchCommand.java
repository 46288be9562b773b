package jtlanalyze.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.concurrent.SectionProfiler;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.InputSource;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.Population;
import jtlanalyze.service.AnalysisConfiguration;
import jtlanalyze.service.WatchRequest;
import jtlanalyze.service.WatchResult;
import jtlanalyze.service.WatchService;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code watch} command: reports per-interval metrics while a test is running. */
@Command(
    name = "watch",
    description =
        "Follows CSV result files while JMeter writes them, and shows the metrics of each interval. Ctrl-C ends it with those of the whole test.%n",
    footerHeading = "%nExamples:%n",
    footer = {
      "  jtl-analyze watch results.jtl",
      "  jtl-analyze watch generator1.jtl generator2.jtl",
      "  jtl-analyze watch results.jtl --interval 10s --format json --idle-timeout 2m",
      "  jtl-analyze watch results.jtl --gate 'errors<5%%' --gate 'Login: p95<1s' --for 30s",
      "  jtl-analyze watch finished.jtl.gz --no-follow"
    })
final class WatchCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "The results of one test; a file need not exist yet. - is standard input.")
  List<String> inputNames = new ArrayList<>();

  @Mixin HelpOptions helpOptions = new HelpOptions();

  @ArgGroup(validate = false, heading = WatchOptions.HEADING)
  WatchOptions watchOptions = new WatchOptions();

  @ArgGroup(validate = false, heading = StatisticsOptions.HEADING)
  StatisticsOptions statisticsOptions = new StatisticsOptions();

  @ArgGroup(validate = false, heading = GateOptions.HEADING)
  SustainedGateOptions sustainedGateOptions = new SustainedGateOptions();

  @ArgGroup(validate = false, heading = LabelOptions.HEADING)
  LabelOptions labelOptions = new LabelOptions();

  @ArgGroup(validate = false, heading = ReadingOptions.HEADING)
  ReadingOptions readingOptions = new ReadingOptions();

  /** The gate rules, and the violation duration after which a gate fails. */
  static final class SustainedGateOptions {
    @ArgGroup(validate = false)
    GateOptions gateOptions = new GateOptions();

    @Option(
        names = "--for",
        paramLabel = "TIME",
        description =
            "Evaluate the rules on each interval, and stop once one has failed for this long. Without it, the whole test is evaluated at the end.")
    @Nullable String violationDuration;

    /** Returns 0 without {@code --for}, else at least 1 ms, which requires one interval. */
    long parseViolationDurationMs() {
      return violationDuration == null
          ? 0
          : Math.max(1, OptionConverters.parseDurationMs("--for", violationDuration));
    }
  }

  private final Console console;

  WatchCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    AnalysisSettings settings =
        statisticsOptions.createSettings(WatchOptions.DEFAULT_PERCENTILES, 0);
    if (statisticsOptions.population == null) {
      settings = settings.withPopulation(Population.JMETER);
    }
    AnalysisConfiguration configuration =
        new AnalysisConfiguration(
            readingOptions.createReadOptions(settings.zone()),
            readingOptions.parseMalformedRowLimit(),
            watchOptions.createSampleFilter(labelOptions),
            settings);
    WatchRequest request =
        new WatchRequest(
            inputNames.stream()
                .map(
                    name ->
                        name.equals("-")
                            ? console.resolveInput(name)
                            : InputSource.of(Path.of(name)))
                .toList(),
            configuration,
            sustainedGateOptions.gateOptions.parseGates(settings),
            sustainedGateOptions.parseViolationDurationMs(),
            watchOptions.parseIntervalMs(),
            watchOptions.parseDelayMs(),
            watchOptions.parseIdleTimeoutMs());
    WatchPrinter printer =
        new WatchPrinter(
            console,
            request.inputs().stream().map(InputSource::name).collect(Collectors.joining(", ")),
            settings,
            watchOptions.format);
    if (watchOptions.noFollow) {
      return printer.printResult(
          ServiceRunner.runService(
              SectionProfiler.NO_OP,
              context ->
                  new WatchService(context, printer.createLineView())
                      .replayInputs(request, new ConsoleProgressListener(console))));
    }
    ShutdownHandler shutdownHandler = new ShutdownHandler();
    return shutdownHandler.runWithShutdownHook(
        () -> {
          try {
            return printer.printResult(tailInputs(request, printer, shutdownHandler));
          } catch (UserException e) {
            // Print the error here: after SIGINT, the JVM halts as soon as this lambda returns.
            console.printError(String.valueOf(e.getMessage()));
            return ExitStatus.USER_ERROR;
          }
        });
  }

  private static WatchResult tailInputs(
      WatchRequest request, WatchPrinter printer, ShutdownHandler shutdownHandler) {
    try (ExecutionContext context = new ExecutionContext();
        WatchView view = printer.createLiveView()) {
      for (InputSource input : request.inputs()) {
        Path path = input.path();
        if (path != null && !Files.exists(path)) {
          view.showMessage("Waiting for " + path + " to appear.");
        } else if (view instanceof TerminalWatchView) {
          view.showMessage("Following " + input.name() + ". Ctrl-C ends.");
        }
      }
      return new WatchService(context, view)
          .tailInputs(request, shutdownHandler::isShutdownRequested);
    }
  }
}
