package jtlanalyze.diagnosis.attribution;

import java.util.Comparator;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The mean duration of a phase in slow requests, and in comparable other requests. */
public record PhaseIncrease(RequestPhase phase, Means meansMs) {
  private static final double MIN_INCREASE_FRACTION = 0.6;

  /** The minimum ratio of a part's relative increase to that of the remainder. */
  private static final double MIN_GROWTH_RATIO = 1.5;

  /** A phase with this much of the increase leaves no other explanation, whatever its growth. */
  private static final double SUFFICIENT_INCREASE_FRACTION = 0.9;

  /** Returns the phase that explains most of the difference between {@code totalMeans}. */
  static Optional<PhaseIncrease> findDominantPhase(
      Means totalMeans, Function<RequestPhase, Means> meansOfPhase) {
    return Stream.of(RequestPhase.values())
        .map(phase -> new PhaseIncrease(phase, meansOfPhase.apply(phase)))
        .max(Comparator.comparingDouble(part -> part.meansMs.computeDifference()))
        .filter(
            part ->
                isDominant(part.meansMs, totalMeans)
                    || part.meansMs.computeDifference()
                        > SUFFICIENT_INCREASE_FRACTION * Math.abs(totalMeans.computeDifference()));
  }

  /**
   * Returns whether {@code part} has most of the increase of {@code total}. A part that is merely
   * the largest, and grew in proportion to the remainder, explains nothing.
   */
  static boolean isDominant(Means part, Means total) {
    double increase = part.computeDifference();
    double otherIncrease = total.computeDifference() - increase;
    double otherReference = total.referenceMean() - part.referenceMean();
    return increase > 0
        && increase >= MIN_INCREASE_FRACTION * total.computeDifference()
        && increase * otherReference >= MIN_GROWTH_RATIO * otherIncrease * part.referenceMean();
  }
}
