package jtlanalyze.finding;

import java.util.LinkedHashMap;
import java.util.Map;
import jtlanalyze.diagnosis.attribution.RequestPhase;

/** A request under construction, which the effects of a {@link TestPlanSimulator} modify. */
final class SimulatedRequest {
  int threadIndex;

  /** The number of requests that the thread has sent before. */
  int sequenceNumber;

  /** The fraction of the test's duration that has elapsed. */
  double progress;

  /** The active threads as a fraction of their maximum. */
  double loadFraction;

  String label = "Home";
  String hostname = "";
  final Map<String, String> variables = new LinkedHashMap<>();

  /** The phase durations, indexed by the ordinal of {@link RequestPhase}. */
  final double[] phasesMs = {1, 80, 2};

  double failureProbability;

  void scaleTimes(double factor) {
    for (int i = 0; i < phasesMs.length; i++) {
      phasesMs[i] *= factor;
    }
  }

  void addDelay(RequestPhase phase, double delayMs) {
    phasesMs[phase.ordinal()] += delayMs;
  }

  boolean isWithin(double startProgress, double endProgress) {
    return progress >= startProgress && progress < endProgress;
  }
}
