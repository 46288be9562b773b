package jtlanalyze.diagnosis.load;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import jtlanalyze.metric.SampleStatistics;
import org.jspecify.annotations.Nullable;

/** Selects the {@link Capacity} among load steps. docs/diagnosis.md describes the rules. */
final class CapacityEstimator {
  /** Saturated steps add less than this fraction of the throughput per unit of load before them. */
  private static final double MAX_SATURATED_GAIN = 0.35;

  private static final double MIN_SLOWDOWN_FACTOR = 1.25;

  /** In an open model throughput follows the arrivals, and saturation shows as queueing. */
  private static final double OPEN_MODEL_SLOWDOWN_FACTOR = 3;

  private static final double MIN_OPEN_MODEL_SLOWDOWN_MS = 50;

  /** High because failures are clustered, which a binomial test ignores. */
  private static final double MIN_ERROR_Z_SCORE = 4;

  private static final double MIN_ERROR_RATE_RATIO = 1.5;
  private static final double MIN_ERROR_RATE_INCREASE = 0.002;

  /** In ascending order of load. */
  private final List<LoadStep> steps;

  /** Ignores the steps of a ramp-down, whose requests queue behind those of the peak. */
  CapacityEstimator(List<LoadStep> allSteps) {
    int peakIndex =
        IntStream.range(0, allSteps.size())
            .reduce(
                0,
                (bestIndex, i) ->
                    allSteps.get(i).period().getLoad() >= allSteps.get(bestIndex).period().getLoad()
                        ? i
                        : bestIndex);
    steps =
        allSteps.stream()
            .limit(peakIndex + 1L)
            .sorted(Comparator.comparingDouble(step -> step.period().getLoad()))
            .toList();
  }

  /** Returns the highest step that meets the SLO while none below it {@code clearlyViolatesSlo}. */
  @Nullable Capacity estimateWithSlo(Predicate<LoadStep> clearlyViolatesSlo) {
    int endIndex = (int) steps.stream().takeWhile(clearlyViolatesSlo.negate()).count();
    return selectHighestStep(
        endIndex, index -> steps.get(index).meetsSlo(), index -> Capacity.Limit.SLO);
  }

  /** Returns the highest step before saturation whose error rate has not risen. */
  @Nullable Capacity estimateWithoutSlo() {
    int endIndex =
        IntStream.range(1, steps.size()).filter(this::isSaturated).findFirst().orElse(steps.size());
    return selectHighestStep(
        endIndex,
        index -> !hasErrorRateRisen(index),
        index -> hasErrorRateRisen(index) ? Capacity.Limit.ERROR_RATE : Capacity.Limit.SATURATION);
  }

  private @Nullable Capacity selectHighestStep(
      int endIndex, IntPredicate isAcceptable, IntFunction<Capacity.Limit> limitOfStep) {
    if (steps.size() < 2
        || steps.get(0).period().getLoad() == steps.get(steps.size() - 1).period().getLoad()) {
      return null;
    }
    for (int i = endIndex - 1; i >= 0; i--) {
      if (isAcceptable.test(i) && steps.get(i).computeSuccessThroughput() > 0) {
        return new Capacity(
            steps.get(i), i == steps.size() - 1 ? Capacity.Limit.NONE : limitOfStep.apply(i + 1));
      }
    }
    return null;
  }

  /** Considers all later steps too, so that a transient dip is not taken for saturation. */
  private boolean isSaturated(int index) {
    LoadStep previous = steps.get(index - 1);
    List<LoadStep> higherSteps =
        steps.stream()
            .skip(index)
            .filter(step -> step.period().getLoad() > previous.period().getLoad())
            .toList();
    double lowMeanMs =
        steps.stream().limit(index).mapToDouble(CapacityEstimator::getMeanMs).min().orElseThrow();
    if (previous.period().isRateDriven()
        && steps.stream()
            .skip(index)
            .allMatch(
                step ->
                    getMeanMs(step)
                        >= Math.max(
                            OPEN_MODEL_SLOWDOWN_FACTOR * lowMeanMs,
                            lowMeanMs + MIN_OPEN_MODEL_SLOWDOWN_MS))) {
      return true;
    }
    double maxGain =
        MAX_SATURATED_GAIN * previous.computeSuccessThroughput() / previous.period().getLoad();
    boolean isFlat =
        !higherSteps.isEmpty()
            && higherSteps.stream()
                .allMatch(
                    step ->
                        step.computeSuccessThroughput() - previous.computeSuccessThroughput()
                            < maxGain * (step.period().getLoad() - previous.period().getLoad()));
    // Throughput that a timer limits is flat too, but response times then stay constant.
    return isFlat && getMeanMs(steps.get(steps.size() - 1)) >= MIN_SLOWDOWN_FACTOR * lowMeanMs;
  }

  /** Compares with the lower half of the preceding steps, so that a gradual rise is detected. */
  private boolean hasErrorRateRisen(int index) {
    List<SampleStatistics> reference =
        steps.stream().limit((index + 1) / 2).map(LoadStep::statistics).toList();
    double referenceCount = reference.stream().mapToDouble(SampleStatistics::getSampleCount).sum();
    double referenceFailures =
        reference.stream().mapToDouble(statistics -> statistics.failureTimes().getCount()).sum();
    double count = steps.get(index).statistics().getSampleCount();
    double failures = steps.get(index).statistics().failureTimes().getCount();
    double referenceRate = referenceFailures / referenceCount;
    double pooledRate = (failures + referenceFailures) / (count + referenceCount);
    double increase = failures / count - referenceRate;
    return increase >= Math.max(MIN_ERROR_RATE_INCREASE, (MIN_ERROR_RATE_RATIO - 1) * referenceRate)
        && increase
            >= MIN_ERROR_Z_SCORE
                * Math.sqrt(pooledRate * (1 - pooledRate) * (1 / count + 1 / referenceCount));
  }

  /** Returns the mean of the successes; infinite if there are none. */
  private static double getMeanMs(LoadStep step) {
    return step.statistics().successTimes().getCount() == 0
        ? Double.POSITIVE_INFINITY
        : step.statistics().successTimes().getMean();
  }
}
