package jtlanalyze.finding.result;

import jtlanalyze.diagnosis.load.LoadStep;

/**
 * The absence of a capacity because {@code lowestStep} does not meet the SLO.
 *
 * @param isMetByHigherStep whether another step meets the SLO
 */
public record UnmetSlo(LoadStep lowestStep, boolean isMetByHigherStep) implements Finding {
  @Override
  public String getChartName() {
    return "load-steps";
  }

  @Override
  public String formatMessage(ValueFormatter formatter) {
    return (isMetByHigherStep
            ? "No capacity is stated, although a higher load step meets the SLO."
            : "No load step meets the SLO.")
        + " The lowest, "
        + formatter.formatLoadAndThroughput(lowestStep)
        + ", "
        + formatter.formatSloViolation(lowestStep)
        + ".";
  }
}
