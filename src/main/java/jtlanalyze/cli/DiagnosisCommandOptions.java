package jtlanalyze.cli;

import java.util.ArrayList;
import java.util.List;
import jtlanalyze.diagnosis.DiagnosisOptions;
import jtlanalyze.gate.GateParser;
import jtlanalyze.metric.AnalysisSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Options for load steps, capacity, breakdowns, slowest samples and target rates. */
final class DiagnosisCommandOptions {
  static final String HEADING = "%nDiagnosis:%n";

  @Option(
      names = "--slo",
      paramLabel = "RULE",
      description =
          "A rule, as for --gate, that a load step must meet to count as capacity. May be repeated.")
  List<String> sloRules = new ArrayList<>();

  @Option(
      names = "--steps",
      paramLabel = "TIME",
      description = "Divide the test into load steps of this duration (default: detect them).")
  @Nullable String stepDuration;

  @Option(
      names = "--by",
      paramLabel = "COLUMN",
      description =
          "Break the net total down by a column, a sample variable, file or generator. May be repeated.")
  List<String> breakdownColumns = new ArrayList<>();

  @Option(
      names = "--slowest",
      paramLabel = "N",
      description = "How many of the slowest requests to list, with file and line (default: 10).")
  int slowestCount = DiagnosisOptions.DEFAULT_SLOWEST_COUNT;

  @Option(
      names = "--show-column",
      paramLabel = "COLUMN",
      description =
          "List the slowest requests with this column or sample variable, such as URL. May be repeated.")
  List<String> shownColumns = new ArrayList<>();

  @Option(
      names = "--target-rate",
      paramLabel = "[SCOPE: ]RATE",
      description =
          "The intended rate, such as 150/s: reports the shortfall, and percentiles corrected for coordinated omission. May be repeated.")
  List<String> targetRates = new ArrayList<>();

  DiagnosisOptions createDiagnosisOptions(AnalysisSettings settings) {
    GateParser parser = new GateParser(settings);
    return new DiagnosisOptions(
        breakdownColumns,
        stepDuration == null ? 0 : OptionConverters.parseWholeSecondsAsMs("--steps", stepDuration),
        sloRules.stream().map(parser::parse).toList(),
        slowestCount,
        shownColumns,
        targetRates.stream().map(parser::parseTargetRate).toList());
  }
}
