package jtlanalyze.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jtlanalyze.gate.Gate;
import jtlanalyze.gate.GateLevel;
import jtlanalyze.gate.GateParser;
import jtlanalyze.metric.AnalysisSettings;
import picocli.CommandLine.Option;

/** Options that define gate rules. */
final class GateOptions {
  static final String HEADING =
      "%nGates (exit status 1 if a rule fails, 2 if one cannot be evaluated):%n";

  @Option(
      names = "--gate",
      paramLabel = "RULE",
      description = {
        "[SCOPE: ]METRIC OP VALUE, as in 'Login: p95<500ms'. May be repeated.",
        "Scope: none (the net total), a label, /regex/, * (each label), or a server metric, as in 'db1 CPU: max<80'.",
        "Metric: pN, mean, median, min, max (or ok.p95: successes only; connect.p95, latency.p95), errors, count, throughput, ok.throughput, apdex."
      })
  List<String> rules = new ArrayList<>();

  @Option(
      names = "--gates",
      paramLabel = "FILE",
      description = "A file with one rule per line, and # comments.")
  List<Path> ruleFiles = new ArrayList<>();

  @Option(
      names = "--warn",
      paramLabel = "RULE",
      description =
          "A rule that is reported, but never changes the verdict or the exit status. May be repeated.")
  List<String> warningRules = new ArrayList<>();

  List<Gate> parseGates(AnalysisSettings settings) {
    GateParser parser = new GateParser(settings);
    List<Gate> gates = new ArrayList<>();
    rules.forEach(rule -> gates.add(parser.parse(rule)));
    ruleFiles.forEach(
        file -> gates.addAll(parser.parseLines(file.toString(), OptionConverters.readText(file))));
    warningRules.forEach(rule -> gates.add(parser.parse(rule).withLevel(GateLevel.WARNING)));
    return gates;
  }
}
