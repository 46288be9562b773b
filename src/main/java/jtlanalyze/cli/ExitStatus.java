package jtlanalyze.cli;

import jtlanalyze.model.EvaluationStatus;

/** Process exit statuses, in increasing order of severity. */
final class ExitStatus {
  static final int SUCCESS = 0;

  /** A gate failed, or a comparison found a regression. */
  static final int CHECK_FAILED = 1;

  /** Invalid arguments or invalid input. */
  static final int USER_ERROR = 2;

  /** An unexpected exception. */
  static final int INTERNAL_ERROR = 3;

  private ExitStatus() {}

  static int fromStatus(EvaluationStatus status) {
    return switch (status) {
      case PASSED -> SUCCESS;
      case FAILED -> CHECK_FAILED;
      case UNDECIDED -> USER_ERROR;
    };
  }
}
