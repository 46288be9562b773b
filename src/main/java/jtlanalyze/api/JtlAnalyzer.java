package jtlanalyze.api;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import jtlanalyze.chart.ChartSize;
import jtlanalyze.comparison.NoVerdictReason;
import jtlanalyze.comparison.Tolerance;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnosis.DiagnosisOptions;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.gate.Gate;
import jtlanalyze.gate.GateLevel;
import jtlanalyze.gate.GateParser;
import jtlanalyze.input.InputSource;
import jtlanalyze.output.ReportDirectory;
import jtlanalyze.report.AnalysisReport;
import jtlanalyze.report.chart.ChartKind;
import jtlanalyze.report.comparison.ComparisonReport;
import jtlanalyze.report.trend.TrendReport;
import jtlanalyze.service.AnalysisConfiguration;
import jtlanalyze.service.AnalysisRequest;
import jtlanalyze.service.AnalysisService;
import jtlanalyze.service.ComparisonRequest;
import jtlanalyze.service.ComparisonService;
import jtlanalyze.service.ProgressListener;
import jtlanalyze.service.ReportOptions;
import jtlanalyze.service.ServiceResult;
import jtlanalyze.service.TrendRequest;
import jtlanalyze.service.TrendService;
import org.jspecify.annotations.Nullable;

/**
 * Analyzes, compares and evaluates JMeter results, as the command line does.
 *
 * <pre>{@code
 * AnalysisResult result =
 *     JtlAnalyzer.builder().addInput(Path.of("results.jtl")).addGate("p95<500ms").build().analyze();
 * }</pre>
 *
 * <p>Immutable and thread-safe. A call prints nothing, sets no system property, reads no
 * configuration file, and joins the threads that it started.
 */
public final class JtlAnalyzer {
  private final List<Path> inputs;
  private final List<Path> metricFiles;
  private final AnalysisConfiguration configuration;
  private final List<Gate> gates;
  private final DiagnosisOptions diagnosisOptions;
  private final Tolerance tolerance;
  private final Set<NoVerdictReason> allowedReasons;
  private final ReportOptions reportOptions;

  JtlAnalyzer(JtlAnalyzerBuilder builder) {
    inputs = List.copyOf(builder.inputs);
    metricFiles = List.copyOf(builder.metricFiles);
    AnalysisConfiguration defaults = AnalysisConfiguration.createDefault(builder.zone);
    configuration =
        new AnalysisConfiguration(
            defaults.readOptions(),
            defaults.malformedRowLimit(),
            builder.createFilter(),
            defaults.settings());
    GateParser parser = new GateParser(configuration.settings());
    gates =
        Stream.concat(
                builder.gateRules.stream().map(parser::parse),
                builder.warningRules.stream()
                    .map(rule -> parser.parse(rule).withLevel(GateLevel.WARNING)))
            .toList();
    diagnosisOptions =
        new DiagnosisOptions(
            List.of(),
            0,
            builder.sloRules.stream().map(parser::parse).toList(),
            DiagnosisOptions.DEFAULT_SLOWEST_COUNT,
            List.of(),
            List.of());
    tolerance = builder.tolerance;
    allowedReasons = Set.copyOf(builder.allowedReasons);
    reportOptions =
        new ReportOptions(
            builder.reportDirectory,
            builder.writesCharts ? EnumSet.allOf(ChartKind.class) : Set.of(),
            ChartSize.DEFAULT);
  }

  public static JtlAnalyzerBuilder builder() {
    return new JtlAnalyzerBuilder();
  }

  /**
   * Analyzes the inputs as one test, and evaluates the gates.
   *
   * @throws JtlAnalyzerException if an input cannot be read or the report cannot be written
   */
  public AnalysisResult analyze() {
    return runService(
        inputs,
        context ->
            new AnalysisResult(
                new AnalysisService(context, ProgressListener.NONE)
                    .analyze(
                        new AnalysisRequest(
                            inputs.stream().map(InputSource::of).toList(),
                            configuration,
                            gates,
                            diagnosisOptions,
                            metricFiles.stream().map(InputSource::of).toList(),
                            null,
                            AnalysisReport.DEFAULT_JMETER_PERCENTILES,
                            reportOptions,
                            true))));
  }

  /**
   * Compares the only input with {@code baseline}. Each is a result file or a summary.json.
   *
   * @throws JtlAnalyzerException as {@link #analyze}, or if there are gates or several inputs
   */
  public ComparisonResult compareWith(Path baseline) {
    return runService(
        Stream.concat(inputs.stream(), Stream.of(baseline)).toList(),
        context -> {
          rejectGates("compareWith");
          if (inputs.size() != 1) {
            throw new UserException("compareWith requires 1 input, not " + inputs.size() + ".");
          }
          ServiceResult<ComparisonReport> result =
              new ComparisonService(context, ProgressListener.NONE)
                  .compare(
                      new ComparisonRequest(
                          InputSource.of(baseline),
                          InputSource.of(inputs.get(0)),
                          configuration,
                          tolerance,
                          allowedReasons,
                          null,
                          reportOptions));
          return new ComparisonResult(result, result.report().comparison());
        });
  }

  /**
   * Evaluates the inputs as a history: summaries, result files or directories of them.
   *
   * @throws JtlAnalyzerException as {@link #analyze}, or if there are gates
   */
  public TrendResult analyzeTrend() {
    return runService(
        inputs,
        context -> {
          rejectGates("analyzeTrend");
          ServiceResult<TrendReport> result =
              new TrendService(context, ProgressListener.NONE)
                  .analyzeTrend(
                      new TrendRequest(
                          inputs,
                          null,
                          configuration,
                          tolerance,
                          allowedReasons,
                          null,
                          reportOptions));
          return new TrendResult(result, result.report().trend());
        });
  }

  /** An ignored gate would be indistinguishable from a passed gate. */
  private void rejectGates(String methodName) {
    if (!gates.isEmpty()) {
      throw new UserException(methodName + " does not evaluate gates. Call analyze for them.");
    }
  }

  private <R extends Result> R runService(
      List<Path> inputPaths, Function<ExecutionContext, R> service) {
    try (ExecutionContext context = new ExecutionContext()) {
      return service.apply(context);
    } catch (RuntimeException e) {
      throw handleFailure(e, reportOptions.outputDirectory(), inputPaths);
    }
  }

  /** Invalidates the previous report, so that it cannot be published as this run's. */
  static RuntimeException handleFailure(
      RuntimeException failure, @Nullable Path reportDirectory, List<Path> inputPaths) {
    if (reportDirectory != null) {
      try {
        ReportDirectory.invalidateReport(reportDirectory, inputPaths);
      } catch (UserException e) {
        failure.addSuppressed(e);
      }
    }
    return failure instanceof UserException ? new JtlAnalyzerException(failure) : failure;
  }
}
