package jtlanalyze.finding.result;

import jtlanalyze.diagnosis.load.LoadStep;

/**
 * The highest load step of a test in which no step was excluded as the capacity.
 *
 * @param hasSaturationFinding whether a {@link Saturation} shows that throughput cannot rise
 */
public record CapacityLowerBound(LoadStep step, boolean hasSaturationFinding) implements Finding {
  @Override
  public boolean isAnomaly() {
    return false;
  }

  @Override
  public String getChartName() {
    return "load-steps";
  }

  @Override
  public String formatMessage(ValueFormatter formatter) {
    String loadText = formatter.formatLoadAndThroughput(step);
    boolean hasSlo = !step.sloResults().isEmpty();
    if (hasSaturationFinding) {
      return "Capacity: "
          + loadText
          + (hasSlo ? ". That is the highest step, and it met the SLO." : ", the highest step.");
    }
    return "Capacity: at least "
        + loadText
        + (hasSlo
            ? ". The highest step met the SLO, so the test never reached that limit."
            : ". The test never reached a limit.");
  }
}
