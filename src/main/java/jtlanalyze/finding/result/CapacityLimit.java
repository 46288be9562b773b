package jtlanalyze.finding.result;

import jtlanalyze.diagnosis.load.Capacity;
import jtlanalyze.diagnosis.load.LoadStep;
import jtlanalyze.metric.Metric;
import org.jspecify.annotations.Nullable;

/**
 * The highest load step that the system handled, and why it did not handle the next one.
 *
 * @param capacity its limit is not {@link Capacity.Limit#NONE}
 * @param saturation null unless that finding is reported too, and states the response times
 */
public record CapacityLimit(Capacity capacity, LoadStep nextStep, @Nullable Saturation saturation)
    implements Finding {

  @Override
  public String getChartName() {
    return "load-steps";
  }

  @Override
  public String formatMessage(ValueFormatter formatter) {
    String nextStepText = "The next step, " + formatter.formatLoadAndThroughput(nextStep) + ", ";
    return "Capacity: "
        + formatter.formatLoadAndThroughput(capacity.step())
        + ", limited by "
        + switch (capacity.limit()) {
          case SLO -> "the SLO. " + nextStepText + formatter.formatSloViolation(nextStep);
          case ERROR_RATE ->
              "errors. "
                  + nextStepText
                  + "raised the error rate "
                  + formatChange(Metric.ERROR_PERCENT);
          default -> "saturation" + formatSaturation(formatter, nextStepText);
        }
        + ".";
  }

  private String formatSaturation(ValueFormatter formatter, String nextStepText) {
    if (saturation == null) {
      return ". " + nextStepText + "changed the mean response time " + formatChange(Metric.MEAN);
    }
    // The saturation point is interpolated, so it can lie between two steps.
    return (saturation.threadCount() < capacity.step().period().threadCount()
            ? ", which begins below that step"
            : "")
        + ". The next step had "
        + formatter.formatLoadAndThroughput(nextStep);
  }

  private String formatChange(Metric metric) {
    return "from "
        + metric.unit().formatWithSuffix(metric.computeValue(capacity.step().statistics()))
        + " to "
        + metric.unit().formatWithSuffix(metric.computeValue(nextStep.statistics()));
  }
}
