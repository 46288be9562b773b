package jtlanalyze.finding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;
import jtlanalyze.analysis.InMemoryAnalysis;
import jtlanalyze.diagnosis.Diagnoser;
import jtlanalyze.diagnosis.Diagnosis;
import jtlanalyze.diagnosis.DiagnosisOptions;
import jtlanalyze.model.ProjectedValues;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleError;
import jtlanalyze.model.SampleRole;
import jtlanalyze.model.ThreadIds;

/** Simulates a closed-model load test in memory, and runs the whole analysis on its samples. */
final class TestPlanSimulator {
  private static final long START_MS = 1_730_260_000_000L;

  /** The schedule of thread start times. */
  enum LoadShape {
    STEADY,
    RAMP,
    STEPS
  }

  private final SplittableRandom random;
  private final long durationMs;
  private final long[] threadStartsMs;
  private final List<Consumer<SimulatedRequest>> effects = new ArrayList<>();

  TestPlanSimulator(
      SplittableRandom random, LoadShape loadShape, int threadCount, int durationSeconds) {
    this.random = random;
    durationMs = durationSeconds * 1000L;
    threadStartsMs = new long[threadCount];
    Arrays.setAll(
        threadStartsMs,
        i ->
            switch (loadShape) {
              case STEADY -> 1000L * i / threadCount;
              case RAMP -> durationMs * 3 / 4 * i / threadCount;
              case STEPS -> durationMs / 4 * (4 * i / threadCount);
            });
  }

  /** Applies {@code effect} to every request, after the effects that were added before. */
  TestPlanSimulator addEffect(Consumer<SimulatedRequest> effect) {
    effects.add(effect);
    return this;
  }

  TestPlanSimulator addEffect(
      Predicate<SimulatedRequest> isAffected, Consumer<SimulatedRequest> effect) {
    return addEffect(
        request -> {
          if (isAffected.test(request)) {
            effect.accept(request);
          }
        });
  }

  Findings detectFindings() {
    return InMemoryAnalysis.queryAnalysis(
        generateSamples(),
        1,
        Set.of(),
        (context, samples, analysis) -> {
          Diagnosis diagnosis =
              new Diagnoser(context, samples, analysis, DiagnosisOptions.DEFAULT)
                  .computeDiagnosis(List.of());
          return Findings.of(analysis, diagnosis, samples);
        });
  }

  private List<Sample> generateSamples() {
    List<Sample> samples = new ArrayList<>();
    // A sample reports its own generator's thread count. A probe request resolves its hostname.
    String[] hostnames = new String[threadStartsMs.length];
    Arrays.setAll(hostnames, i -> createRequest(i, 0, threadStartsMs[i]).hostname);
    for (int threadIndex = 0; threadIndex < threadStartsMs.length; threadIndex++) {
      long timeMs = threadStartsMs[threadIndex];
      for (int sequenceNumber = 0; timeMs < durationMs; sequenceNumber++) {
        SimulatedRequest request = createRequest(threadIndex, sequenceNumber, timeMs);
        int activeCount = 0;
        for (int i = 0; i < hostnames.length && threadStartsMs[i] <= timeMs; i++) {
          activeCount += hostnames[i].equals(request.hostname) ? 1 : 0;
        }
        Sample sample = createSample(request, timeMs, activeCount);
        samples.add(sample);
        timeMs += sample.elapsedMs() + random.nextInt(100, 300);
      }
    }
    samples.sort(Comparator.comparingLong(Sample::endMs));
    return samples;
  }

  private SimulatedRequest createRequest(int threadIndex, int sequenceNumber, long timeMs) {
    SimulatedRequest request = new SimulatedRequest();
    request.threadIndex = threadIndex;
    request.sequenceNumber = sequenceNumber;
    request.progress = (double) timeMs / durationMs;
    int activeCount = threadIndex;
    while (activeCount < threadStartsMs.length && threadStartsMs[activeCount] <= timeMs) {
      activeCount++;
    }
    request.loadFraction = (double) activeCount / threadStartsMs.length;
    effects.forEach(effect -> effect.accept(request));
    return request;
  }

  private Sample createSample(SimulatedRequest request, long startMs, int threadCount) {
    int connectMs = (int) Math.round(request.phasesMs[0]);
    int latencyMs = connectMs + (int) Math.round(request.phasesMs[1]);
    int elapsedMs = latencyMs + (int) Math.round(request.phasesMs[2]);
    return new Sample(
        START_MS + startMs + elapsedMs,
        elapsedMs,
        1,
        request.label,
        SampleRole.REQUEST,
        "200",
        random.nextDouble() < request.failureProbability ? new SampleError("500", "500") : null,
        "Users",
        ThreadIds.of(1, request.threadIndex),
        request.hostname,
        0,
        0,
        threadCount,
        threadCount,
        latencyMs,
        connectMs,
        0,
        0,
        new ProjectedValues(
            List.copyOf(request.variables.keySet()),
            request.variables.values().toArray(String[]::new)));
  }
}
