package jtlanalyze.trend;

import java.util.List;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.filter.FilterTerm;

/** A problem with one run of a history. */
public sealed interface TrendDiagnostic extends Diagnostic {
  String runName();

  /** The run cannot be read. It may be the latest, so there is no verdict. */
  record Unreadable(String runName, String reason) implements TrendDiagnostic {
    @Override
    public String formatMessage() {
      return reason.contains(runName) ? reason : runName + ": " + reason;
    }
  }

  /**
   * The run has no start time, although others have. It may be the latest, so there is no verdict.
   */
  record NoStartTime(String runName) implements TrendDiagnostic {
    @Override
    public String formatMessage() {
      return runName + " has no timestamps, so its position in the history is unknown.";
    }
  }

  /** An older run is skipped, because it was created with {@code filters}, unlike the latest. */
  record OtherFilters(String runName, List<FilterTerm> filters) implements TrendDiagnostic {
    @Override
    public String formatMessage() {
      return runName
          + " is skipped: it was created with other filters than the latest run ("
          + (filters.isEmpty() ? "none" : FilterTerm.formatTerms(filters))
          + ").";
    }
  }

  /** An older run is skipped because of {@code issue}. */
  record UnusableData(String runName, Diagnostic issue) implements TrendDiagnostic {
    @Override
    public String formatMessage() {
      return runName + " is skipped: " + issue.formatMessage();
    }
  }

  /** An older run is skipped, because it belongs to another test. */
  record OtherTest(String runName) implements TrendDiagnostic {
    @Override
    public String formatMessage() {
      return runName + " is skipped: it has no label in common with the latest run.";
    }
  }

  /** A duplicate run, such as a result file and its summary, would bias the variance estimate. */
  record Duplicate(String runName, String originalName) implements TrendDiagnostic {
    @Override
    public String formatMessage() {
      return runName + " is skipped: it is the same run as " + originalName + ".";
    }
  }
}
