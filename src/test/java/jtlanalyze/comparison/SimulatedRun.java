package jtlanalyze.comparison;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.InMemoryAnalysis;
import jtlanalyze.analysis.OptionalAggregation;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleBuilder;

/** Generates seeded runs with log-normal response times (sigma 0.55, lag-1 autocorrelation 0.3). */
public final class SimulatedRun {
  static final long START_MS = 1_730_260_000_000L;

  private static final double LOG_STANDARD_DEVIATION = 0.55;
  private static final double AUTOCORRELATION = 0.3;
  private static final long DURATION_MS = 200_000;

  /** Transforms a sample's {@code elapsedMs}. A negative result marks the sample as failed. */
  @FunctionalInterface
  public interface Effect {
    Effect NONE = (progress, elapsedMs) -> elapsedMs;

    double apply(double progress, double elapsedMs);
  }

  private final SplittableRandom random;
  private final List<Sample> samples = new ArrayList<>();

  public SimulatedRun(SplittableRandom random) {
    this.random = random;
  }

  public SimulatedRun addSamples(String label, int sampleCount, double medianMs, Effect effect) {
    double noise = random.nextGaussian();
    for (int i = 0; i < sampleCount; i++) {
      noise =
          AUTOCORRELATION * noise
              + Math.sqrt(1 - AUTOCORRELATION * AUTOCORRELATION) * random.nextGaussian();
      double progress = (i + random.nextDouble()) / sampleCount;
      double signedElapsedMs =
          effect.apply(progress, medianMs * Math.exp(LOG_STANDARD_DEVIATION * noise));
      int elapsedMs = (int) Math.round(Math.abs(signedElapsedMs));
      long endMs = START_MS + (long) (progress * DURATION_MS) + elapsedMs;
      samples.add(
          new SampleBuilder(endMs, elapsedMs)
              .setLabel(label)
              .setSuccess(signedElapsedMs >= 0)
              .build());
    }
    return this;
  }

  Analysis analyzeSamples() {
    return InMemoryAnalysis.analyzeSamples(
        samples, ExecutionContext.getDefaultThreadCount(), Set.of(OptionalAggregation.BASELINE));
  }

  public RunSnapshot createSnapshot() {
    return RunSnapshot.of("run", analyzeSamples());
  }

  static Comparison compareSnapshots(RunSnapshot baseline, RunSnapshot candidate) {
    return Comparison.of(baseline, candidate, VerdictCriteria.DEFAULT, List.of());
  }
}
