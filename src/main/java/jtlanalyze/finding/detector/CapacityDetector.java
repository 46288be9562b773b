package jtlanalyze.finding.detector;

import java.util.Comparator;
import java.util.List;
import jtlanalyze.diagnosis.load.Capacity;
import jtlanalyze.diagnosis.load.LoadStep;
import jtlanalyze.finding.result.CapacityLimit;
import jtlanalyze.finding.result.CapacityLowerBound;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.Saturation;
import jtlanalyze.finding.result.UnmetSlo;

/** States the {@link Capacity} and its limit, or that the SLO leaves no capacity. */
final class CapacityDetector implements FindingDetector {
  private static final Comparator<LoadStep> LOAD_ORDER =
      Comparator.<LoadStep>comparingDouble(step -> step.period().getLoad())
          .thenComparingLong(step -> step.period().startMs());

  @Override
  public List<Finding> detectFindings(DetectorInput input, List<Finding> earlierFindings) {
    List<LoadStep> steps = sortRampUpSteps(input.diagnosis().loadSteps());
    Capacity capacity = input.diagnosis().capacity();
    if (capacity == null) {
      return steps.isEmpty() || steps.get(0).meetsSlo()
          ? List.of()
          : List.of(
              new UnmetSlo(
                  steps.get(0),
                  input.diagnosis().loadSteps().stream().anyMatch(LoadStep::meetsSlo)));
    }
    Saturation saturation = Finding.findFirst(earlierFindings, Saturation.class).orElse(null);
    return List.of(
        steps.stream()
            .filter(
                step -> capacity.isLimitReached() && LOAD_ORDER.compare(step, capacity.step()) > 0)
            .findFirst()
            .<Finding>map(nextStep -> new CapacityLimit(capacity, nextStep, saturation))
            .orElseGet(() -> new CapacityLowerBound(capacity.step(), saturation != null)));
  }

  /** Returns the steps up to the peak, among which the capacity is selected, by ascending load. */
  private static List<LoadStep> sortRampUpSteps(List<LoadStep> steps) {
    long peakStartMs =
        steps.stream().max(LOAD_ORDER).map(step -> step.period().startMs()).orElse(0L);
    return steps.stream()
        .filter(step -> step.period().startMs() <= peakStartMs)
        .sorted(LOAD_ORDER)
        .toList();
  }
}
