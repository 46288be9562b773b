package jtlanalyze.service;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import jtlanalyze.analysis.OptionalAggregation;
import jtlanalyze.diagnosis.DiagnosisOptions;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.gate.Gate;
import jtlanalyze.input.InputSource;
import jtlanalyze.stats.Percentile;
import org.jspecify.annotations.Nullable;

/**
 * A request to analyze {@code inputs} as one test.
 *
 * @param metricInputs files of server metrics
 * @param title null to derive it from the input names
 * @param jmeterPercentiles the three percentiles of statistics.json
 * @param requiresBaseline whether the caller renders JSON, which includes the baseline
 */
public record AnalysisRequest(
    List<InputSource> inputs,
    AnalysisConfiguration configuration,
    List<Gate> gates,
    DiagnosisOptions diagnosisOptions,
    List<InputSource> metricInputs,
    @Nullable String title,
    List<Percentile> jmeterPercentiles,
    ReportOptions reportOptions,
    boolean requiresBaseline) {
  public AnalysisRequest {
    if (inputs.isEmpty()) {
      throw new UserException("there is no input to analyze.");
    }
    inputs = List.copyOf(inputs);
    gates = List.copyOf(gates);
    metricInputs = List.copyOf(metricInputs);
    configuration =
        configuration
            .withRetainedColumns(
                diagnosisOptions.breakdownColumns(), diagnosisOptions.shownColumns())
            .withPhasesOf(gates)
            .withPhasesOf(diagnosisOptions.sloRules());
    jmeterPercentiles = List.copyOf(jmeterPercentiles);
    TestLoader.validateInputs(inputs);
  }

  String resolveTitle() {
    String firstFileName = String.valueOf(Path.of(inputs.get(0).name()).getFileName());
    return requireNonNullElse(
        title,
        inputs.size() == 1
            ? firstFileName
            : firstFileName + " and " + (inputs.size() - 1) + " more");
  }

  Set<OptionalAggregation> selectAggregations() {
    if (reportOptions.requiresChartData()) {
      return EnumSet.allOf(OptionalAggregation.class);
    }
    return requiresBaseline ? EnumSet.of(OptionalAggregation.BASELINE) : Set.of();
  }
}
