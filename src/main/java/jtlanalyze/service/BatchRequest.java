package jtlanalyze.service;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import jtlanalyze.comparison.Tolerance;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.gate.Gate;
import jtlanalyze.gate.GateParser;
import org.jspecify.annotations.Nullable;

/**
 * A request to analyze each result file under {@code rootPaths} separately.
 *
 * @param rootPaths directories, archives or files
 * @param title null to derive it from {@code rootPaths}
 */
public record BatchRequest(
    List<String> rootPaths,
    GlobFilter globFilter,
    AnalysisConfiguration configuration,
    List<Gate> gates,
    Tolerance tolerance,
    @Nullable String title,
    ReportOptions reportOptions) {
  public BatchRequest {
    if (rootPaths.isEmpty()) {
      throw new UserException("there is no directory or archive to search.");
    }
    rootPaths = List.copyOf(rootPaths);
    gates = List.copyOf(gates);
    GateParser.rejectServerMetricRules(gates, "batch");
    configuration = configuration.withPhasesOf(gates);
  }

  String resolveTitle() {
    return requireNonNullElse(
        title,
        rootPaths.get(0)
            + (rootPaths.size() > 1 ? " and " + (rootPaths.size() - 1) + " more" : ""));
  }
}
