package jtlanalyze.quality;

import java.util.ArrayList;
import java.util.List;
import jtlanalyze.model.DataLoss;
import jtlanalyze.model.InputSummary;
import jtlanalyze.model.ReadSummary;

/**
 * Decides whether results can be evaluated. Gates, comparisons, batches and watch all use it.
 *
 * @param lostRowCount the skipped rows, plus one for each truncated input
 * @param issues every issue, including those that a {@link MalformedRowLimit} may accept
 */
public record DataQualityAssessment(
    long rowCount, long lostRowCount, List<DataQualityIssue> issues) {
  /** Assesses the files of {@code inputSummary}, in which {@code runCount} runs are selected. */
  public static DataQualityAssessment of(InputSummary inputSummary, int runCount) {
    return of(inputSummary, runCount, 0);
  }

  /** As {@link #of(InputSummary, int)}; see {@link DataQualityIssue.UnpositionedFailures}. */
  public static DataQualityAssessment of(
      InputSummary inputSummary, int runCount, long unpositionedFailureCount) {
    long lostRowCount =
        inputSummary.files().stream().mapToLong(DataQualityAssessment::countLostRows).sum();
    List<DataQualityIssue> issues = new ArrayList<>();
    if (runCount > 1) {
      List<String> fileNames = inputSummary.getFileNames();
      issues.add(
          new DataQualityIssue.MultipleRuns(
              fileNames.size() == 1 ? fileNames.get(0) : "the input", runCount));
    }
    for (ReadSummary file : inputSummary.files()) {
      file.dataLosses()
          .forEach(
              dataLoss -> issues.add(new DataQualityIssue.MissingData(dataLoss, lostRowCount)));
      if (file.skippedRowCount() > 0 && file.dataLosses().isEmpty()) {
        issues.add(
            new DataQualityIssue.MalformedRows(
                file.fileName(), file.skippedRowCount(), lostRowCount));
      }
      if (file.rowCount() == 0 && file.dataLosses().isEmpty()) {
        issues.add(new DataQualityIssue.EmptyInput(file.fileName()));
      }
    }
    if (unpositionedFailureCount > 0) {
      issues.add(new DataQualityIssue.UnpositionedFailures(unpositionedFailureCount));
    }
    return new DataQualityAssessment(inputSummary.getRowCount(), lostRowCount, List.copyOf(issues));
  }

  /** Returns the issues that prevent a verdict, given the {@code limit} that the user accepts. */
  public List<DataQualityIssue> findBlockingIssues(MalformedRowLimit limit) {
    boolean acceptsLostRows =
        limit.isExplicit() && limit.allowsRows(lostRowCount, rowCount + lostRowCount);
    return issues.stream()
        .filter(issue -> !(acceptsLostRows && issue.isMalformedRowIssue()))
        .toList();
  }

  /** A truncated last row and the truncation of its file are one loss. */
  private static long countLostRows(ReadSummary file) {
    boolean isTruncated =
        file.dataLosses().stream().anyMatch(dataLoss -> dataLoss.type() == DataLoss.Type.TRUNCATED);
    return file.skippedRowCount() + (isTruncated && !file.lastRowTruncated() ? 1 : 0);
  }
}
