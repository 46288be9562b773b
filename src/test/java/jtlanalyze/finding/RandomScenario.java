package jtlanalyze.finding;

import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import jtlanalyze.diagnosis.attribution.RequestPhase;

/**
 * A test with random size, load shape and noise, and with columns that are correlated with slowness
 * or errors without causing them. Each {@code inject} method returns the name of its cause.
 */
final class RandomScenario {
  private final SplittableRandom random;
  private final TestPlanSimulator.LoadShape loadShape;
  private final TestPlanSimulator simulator;
  private final int threadCount;
  private final int generatorCount;
  private final double[] labelFactors;

  RandomScenario(long seed) {
    random = new SplittableRandom(seed);
    loadShape = TestPlanSimulator.LoadShape.values()[random.nextInt(3)];
    threadCount = random.nextInt(8, 41);
    generatorCount = random.nextInt(2, threadCount < 16 ? 3 : 5);
    labelFactors = random.doubles(random.nextInt(3, 9), 0.4, 2).toArray();
    simulator = new TestPlanSimulator(random, loadShape, threadCount, random.nextInt(45, 120));
    assignColumns();
    addNoise();
  }

  Findings detectFindings() {
    return simulator.detectFindings();
  }

  /**
   * Returns whether the label is configured to be slower than the mean, and so dominates the tail.
   */
  boolean isSlowLabel(String label) {
    return labelFactors[parseLabelIndex(label)]
        > DoubleStream.of(labelFactors).average().orElseThrow();
  }

  /** Adds at most one anomaly that affects all labels, phases, generators and variables equally. */
  void addUniformAnomaly() {
    switch (random.nextInt(6)) {
      case 0 ->
          simulator.addEffect(
              request -> request.scaleTimes(1 + 5 * Math.pow(request.loadFraction, 3)));
      case 1 ->
          simulator.addEffect(
              request -> request.isWithin(0.75, 0.95), request -> request.scaleTimes(5));
      case 2 ->
          simulator.addEffect(
              request -> request.progress > 0.7, request -> request.failureProbability = 0.2);
      case 3 -> simulator.addEffect(request -> request.failureProbability = 0.04);
      default -> {}
    }
  }

  String injectLabelCause() {
    String label = "page" + random.nextInt(labelFactors.length);
    Predicate<SimulatedRequest> isAffected = request -> request.label.equals(label);
    switch (random.nextInt(3)) {
      case 0 -> injectErrors(isAffected);
      case 1 -> injectOutliers(isAffected, random.nextDouble(0.12, 0.25), RequestPhase.SERVER);
      default -> injectSlowdown(isAffected, 1.0 / labelFactors.length, RequestPhase.SERVER);
    }
    return label;
  }

  String injectPhaseCause() {
    RequestPhase phase = RequestPhase.values()[random.nextInt(3)];
    if (random.nextBoolean()) {
      injectOutliers(request -> true, random.nextDouble(0.015, 0.05), phase);
    } else {
      injectSlowdown(request -> true, 1, phase);
    }
    return phase.toString();
  }

  String injectGeneratorCause() {
    String hostname = "host" + random.nextInt(generatorCount);
    injectGroupCause(request -> request.hostname.equals(hostname));
    return hostname;
  }

  String injectVariableCause() {
    injectGroupCause(request -> "tenant0".equals(request.variables.get("tenant")));
    return "tenant";
  }

  private void injectGroupCause(Predicate<SimulatedRequest> isAffected) {
    double factor = random.nextDouble(1.5, 3);
    switch (random.nextInt(5)) {
      case 0, 1 -> injectErrors(isAffected);
      case 2 -> injectOutliers(isAffected, random.nextDouble(0.05, 0.15), RequestPhase.SERVER);
      default -> simulator.addEffect(isAffected, request -> request.scaleTimes(factor));
    }
  }

  private void injectErrors(Predicate<SimulatedRequest> isAffected) {
    double probability = random.nextDouble(0.08, 0.4);
    double startProgress = random.nextBoolean() ? 0 : random.nextDouble(0.3, 0.7);
    simulator.addEffect(
        isAffected.and(request -> request.progress >= startProgress),
        request -> request.failureProbability = probability);
  }

  private void injectOutliers(
      Predicate<SimulatedRequest> isAffected, double probability, RequestPhase phase) {
    double delayMs = random.nextDouble(1200, 3000);
    simulator.addEffect(
        isAffected.and(request -> random.nextDouble() < probability),
        request -> request.addDelay(phase, delayMs * random.nextDouble(0.8, 1.2)));
  }

  /** Delays requests at high load, or in a part of a steady test. */
  private void injectSlowdown(
      Predicate<SimulatedRequest> isAffected, double affectedFraction, RequestPhase phase) {
    double delayMs = random.nextDouble(300, 700) / affectedFraction;
    if (loadShape == TestPlanSimulator.LoadShape.STEADY) {
      simulator.addEffect(
          isAffected.and(request -> request.isWithin(0.5, 0.8)),
          request -> request.addDelay(phase, delayMs));
    } else {
      simulator.addEffect(
          isAffected,
          request -> request.addDelay(phase, delayMs * Math.max(0, 2 * request.loadFraction - 1)));
    }
  }

  private void assignColumns() {
    // With hasGeneratorBlocks, the last generator starts only at high load.
    boolean hasGeneratorBlocks = random.nextInt(3) == 0;
    boolean hasLabelMixPerGroup = random.nextBoolean();
    int tenantCount = random.nextInt(2, Math.min(8, threadCount / 2));
    int requestsPerTenant = List.of(1, 5, Integer.MAX_VALUE).get(random.nextInt(3));
    long tenantSeed = random.nextLong();
    List<Integer> threadRanks =
        IntStream.range(0, threadCount)
            .boxed()
            .sorted(Comparator.comparingLong(i -> new SplittableRandom(tenantSeed + i).nextLong()))
            .toList();
    simulator.addEffect(
        request -> {
          int threadIndex = request.threadIndex;
          int generatorIndex =
              hasGeneratorBlocks
                  ? threadIndex * generatorCount / threadCount
                  : threadIndex % generatorCount;
          int iteration = request.sequenceNumber / requestsPerTenant;
          int tenantIndex =
              iteration == 0
                  ? threadRanks.get(threadIndex) % tenantCount
                  : new SplittableRandom(tenantSeed + 1000L * iteration + threadIndex)
                      .nextInt(tenantCount);
          boolean isPreferredLabel = hasLabelMixPerGroup && random.nextBoolean();
          int labelIndex =
              isPreferredLabel
                  ? (random.nextBoolean() ? generatorIndex : tenantIndex) % labelFactors.length
                  : random.nextInt(labelFactors.length);
          request.label = "page" + labelIndex;
          request.hostname = "host" + generatorIndex;
          request.variables.put("tenant", "tenant" + tenantIndex);
          request.variables.put("stage", "stage" + (int) (request.progress * 7));
          request.variables.put("user", "user" + threadIndex);
          request.variables.put("cohort", threadIndex >= threadCount - 2 ? "late" : "early");
        });
  }

  private void addNoise() {
    double connectMs = random.nextDouble(10);
    double downloadMs = random.nextDouble(40);
    double logDeviation = random.nextDouble(0.15, 0.6);
    double[] threadFactors = createFactors(threadCount, random.nextDouble(0.12));
    double[] periodFactors = createFactors(30, random.nextDouble(0.12));
    double failureProbability = random.nextBoolean() ? 0 : random.nextDouble(0.01);
    simulator.addEffect(
        request -> {
          request.addDelay(RequestPhase.CONNECT, connectMs);
          request.addDelay(RequestPhase.DOWNLOAD, downloadMs);
          request.scaleTimes(
              labelFactors[parseLabelIndex(request.label)]
                  * threadFactors[request.threadIndex]
                  * periodFactors[(int) (request.progress * periodFactors.length)]);
          for (int i = 0; i < request.phasesMs.length; i++) {
            request.phasesMs[i] *= Math.exp(logDeviation * random.nextGaussian());
          }
          request.failureProbability = failureProbability;
        });
  }

  private double[] createFactors(int count, double logDeviation) {
    return DoubleStream.generate(() -> Math.exp(logDeviation * random.nextGaussian()))
        .limit(count)
        .toArray();
  }

  private static int parseLabelIndex(String label) {
    return Integer.parseInt(label.substring("page".length()));
  }
}
