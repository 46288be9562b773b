package jtlanalyze.analysis;

import jtlanalyze.diagnostic.Diagnostic;

/** The input has statistical batches, whose rows lack the individual elapsed times. */
public record StatisticalBatchWarning() implements Diagnostic {
  @Override
  public String formatMessage() {
    return "The results are statistical batches (mode=Statistical), which record only counts and sums: there are no percentiles, minimum, maximum, standard deviation or Apdex.";
  }
}
