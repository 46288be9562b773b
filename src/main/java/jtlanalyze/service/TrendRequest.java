package jtlanalyze.service;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import jtlanalyze.comparison.NoVerdictReason;
import jtlanalyze.comparison.Tolerance;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.InputSource;
import org.jspecify.annotations.Nullable;

/**
 * A request to evaluate a history of runs.
 *
 * @param paths summaries, result files, and directories that contain them at any depth
 * @param sincePath the run at which the reference level starts; null for the earliest stable runs
 * @param title null to derive it from {@code paths}
 */
public record TrendRequest(
    List<Path> paths,
    @Nullable Path sincePath,
    AnalysisConfiguration configuration,
    Tolerance tolerance,
    Set<NoVerdictReason> allowedReasons,
    @Nullable String title,
    ReportOptions reportOptions) {

  public TrendRequest {
    paths = List.copyOf(paths);
    allowedReasons = Set.copyOf(allowedReasons);
    if (paths.isEmpty()) {
      throw new UserException("a trend needs summaries, result files or a directory of them.");
    }
    for (Path path : paths) {
      if (!Files.exists(path)) {
        throw new UserException("cannot read " + path + ": no such file or directory");
      }
      ComparisonRequest.rejectInputInOutputDirectory(
          InputSource.of(path), reportOptions.outputDirectory());
    }
  }

  String resolveTitle() {
    return requireNonNullElse(title, paths.size() == 1 ? "Trend of " + paths.get(0) : "Trend");
  }
}
