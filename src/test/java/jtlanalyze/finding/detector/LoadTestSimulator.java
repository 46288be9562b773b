package jtlanalyze.finding.detector;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleToIntFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * A seeded, closed-loop load test simulation. Each thread waits for a think time, then queues a
 * request for the server's worker pool. Times are in seconds.
 */
final class LoadTestSimulator {

  private static final List<String> LABELS = List.of("Home", "Search", "Cart", "Pay");

  /** A simulation parameter as a function of {@code timeSeconds} and {@code label}. */
  interface TimeLabelFunction {
    double apply(double timeSeconds, String label);
  }

  double durationSeconds = 300;
  DoubleToIntFunction threadCountByTime = timeSeconds -> 20;
  double meanThinkTimeSeconds = 0.5;
  int workerCount = 1000;

  /** The server rejects a request after 2 ms if it would wait longer than this for a worker. */
  double maxQueueSeconds = Double.POSITIVE_INFINITY;

  TimeLabelFunction medianServiceTimeSeconds = (timeSeconds, label) -> 0.05;
  double serviceTimeSigma = 0.55;
  TimeLabelFunction failureProbability = (timeSeconds, label) -> 0;

  /** The number of consecutive requests of a thread that fail, including the first failure. */
  int failureBurstLength = 1;

  /** Maps {@code readySeconds} and {@code activeThreadCount} to the next request's start time. */
  DoubleBinaryOperator startTimeFunction = (readySeconds, activeThreadCount) -> readySeconds;

  /** Maps {@code completionSeconds} on the server to the time the client receives the response. */
  DoubleUnaryOperator responseDeliveryFunction = completionSeconds -> completionSeconds;

  private record ScheduledRequest(
      double startSeconds, int threadIndex, int remainingFailureCount) {}

  DetectorInput simulateRun(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    PriorityQueue<ScheduledRequest> requestQueue =
        new PriorityQueue<>(Comparator.comparingDouble(ScheduledRequest::startSeconds));
    int maxThreadCount =
        IntStream.range(0, (int) durationSeconds)
            .map(threadCountByTime::applyAsInt)
            .max()
            .orElseThrow();
    IntStream.range(0, maxThreadCount)
        .forEach(
            threadIndex ->
                requestQueue.add(
                    new ScheduledRequest(random.nextDouble(meanThinkTimeSeconds), threadIndex, 0)));
    PriorityQueue<Double> workerIdleFromSeconds =
        new PriorityQueue<>(Collections.nCopies(workerCount, 0.0));
    DetectorInputBuilder builder = new DetectorInputBuilder();
    for (ScheduledRequest request = requestQueue.remove();
        request.startSeconds < durationSeconds;
        request = requestQueue.remove()) {
      int activeThreadCount = threadCountByTime.applyAsInt(request.startSeconds);
      if (request.threadIndex >= activeThreadCount) {
        requestQueue.add(new ScheduledRequest(request.startSeconds + 0.25, request.threadIndex, 0));
        continue;
      }
      String label = LABELS.get(random.nextInt(LABELS.size()));
      double serviceTimeSeconds =
          medianServiceTimeSeconds.apply(request.startSeconds, label)
              * Math.exp(serviceTimeSigma * random.nextGaussian());
      boolean isRejected = workerIdleFromSeconds.element() - request.startSeconds > maxQueueSeconds;
      double completionSeconds = request.startSeconds + 0.002;
      if (!isRejected) {
        completionSeconds =
            Math.max(request.startSeconds, workerIdleFromSeconds.remove()) + serviceTimeSeconds;
        workerIdleFromSeconds.add(completionSeconds);
      }
      double endSeconds = responseDeliveryFunction.applyAsDouble(completionSeconds);
      int pendingFailureCount =
          random.nextDouble() < failureProbability.apply(request.startSeconds, label)
              ? failureBurstLength
              : request.remainingFailureCount;
      int threadCountAtEnd =
          threadCountByTime.applyAsInt(Math.min(endSeconds, durationSeconds - 1));
      builder.addRequest(
          (long) (endSeconds * 1000),
          (int) ((endSeconds - request.startSeconds) * 1000),
          label,
          !isRejected && pendingFailureCount == 0,
          threadCountAtEnd);
      double readySeconds = endSeconds + meanThinkTimeSeconds * random.nextDouble(0.5, 1.5);
      requestQueue.add(
          new ScheduledRequest(
              startTimeFunction.applyAsDouble(readySeconds, activeThreadCount),
              request.threadIndex,
              Math.max(0, pendingFailureCount - 1)));
    }
    return builder.build();
  }
}
