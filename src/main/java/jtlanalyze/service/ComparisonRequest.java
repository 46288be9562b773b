package jtlanalyze.service;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import jtlanalyze.comparison.NoVerdictReason;
import jtlanalyze.comparison.Tolerance;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.InputSource;
import org.jspecify.annotations.Nullable;

/**
 * A request to compare two runs. Each input is a result file or a summary.json.
 *
 * @param title null to derive it from the input names
 */
public record ComparisonRequest(
    InputSource baseline,
    InputSource candidate,
    AnalysisConfiguration configuration,
    Tolerance tolerance,
    Set<NoVerdictReason> allowedReasons,
    @Nullable String title,
    ReportOptions reportOptions) {
  public ComparisonRequest {
    for (InputSource input : List.of(baseline, candidate)) {
      TestLoader.validateInputs(List.of(input));
      rejectInputInOutputDirectory(input, reportOptions.outputDirectory());
    }
  }

  String resolveTitle() {
    Path baselineFile = Path.of(baseline.name());
    Path candidateFile = Path.of(candidate.name());
    boolean hasSameFileName =
        Objects.equals(baselineFile.getFileName(), candidateFile.getFileName());
    return requireNonNullElse(
        title,
        hasSameFileName
            ? baselineFile + " → " + candidateFile
            : baselineFile.getFileName() + " → " + candidateFile.getFileName());
  }

  /** Writing a report deletes the previous report's files, which may include the baseline. */
  static void rejectInputInOutputDirectory(InputSource input, @Nullable Path outputDirectory) {
    Path path = input.path();
    try {
      if (path != null
          && outputDirectory != null
          && (Files.isRegularFile(path) || Files.isDirectory(path))
          && Files.isDirectory(outputDirectory)
          && path.toRealPath().startsWith(outputDirectory.toRealPath())) {
        throw new UserException(
            input.name()
                + " is in "
                + outputDirectory
                + ", whose report this command would replace. Specify another directory with -o.");
      }
    } catch (IOException e) {
      throw new UserException("cannot read " + input.name(), e);
    }
  }
}
