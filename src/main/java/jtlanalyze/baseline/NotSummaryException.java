package jtlanalyze.baseline;

import jtlanalyze.diagnostic.UserException;

/** Thrown for valid JSON that is not a summary, such as a report's other JSON files. */
public final class NotSummaryException extends UserException {
  private static final long serialVersionUID = 1L;

  NotSummaryException(String sourceName) {
    super(
        sourceName
            + " is JSON, but not the summary.json of a report. Specify that, or a result file.");
  }
}
