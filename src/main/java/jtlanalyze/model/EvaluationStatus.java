package jtlanalyze.model;

/** The status of a gate evaluation or a comparison, in ascending order of severity. */
public enum EvaluationStatus {
  PASSED,
  FAILED,
  /** Evaluation was not possible. Never counts as passed. */
  UNDECIDED
}
