package jtlanalyze.api;

import jtlanalyze.model.EvaluationStatus;

/** The verdict of a run or of one check. Only {@link #PASSED} shows that a run is acceptable. */
public enum Status {
  PASSED,
  /** A gate failed, or there is a regression. */
  FAILED,
  /** The data does not allow a verdict; see {@link Result#getBlockingIssues}. */
  NO_VERDICT,
  /** An analysis had no gate to evaluate. */
  NO_GATES;

  static Status of(EvaluationStatus status) {
    return switch (status) {
      case PASSED -> PASSED;
      case FAILED -> FAILED;
      case UNDECIDED -> NO_VERDICT;
    };
  }
}
