package jtlanalyze.live;

import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.model.Sample;

/**
 * The watermark of a test that is written to one or more inputs: the minimum over the inputs whose
 * rows are still expected. A stalled input does not delay the others.
 */
final class CombinedWatermark {
  /**
   * With several inputs, how long one may be idle before its buffering is known. A single input
   * needs no minimum, because its own idle time is the only cause of closing intervals early.
   */
  private static final long MIN_FLUSH_TIMEOUT_MS = 10_000;

  /** The timeout for the first rows of an input, which its writer may be buffering. */
  private static final long FIRST_ROW_TIMEOUT_MS = 30_000;

  private static final class Input {
    final WatermarkEstimator estimator;
    long watermarkMs = WatermarkEstimator.UNKNOWN;
    boolean isExpected = true;

    /** The monotonic time since which the input has existed. */
    long presentSinceMs;

    Input(WatermarkEstimator estimator, long nowMs) {
      this.estimator = estimator;
      presentSinceMs = nowMs;
    }
  }

  private final List<Input> inputs;
  private final long maxIdleGapMs;

  CombinedWatermark(int inputCount, long delayMs, long maxIdleGapMs, long nowMs) {
    this.maxIdleGapMs = maxIdleGapMs;
    long minFlushTimeoutMs = inputCount > 1 ? MIN_FLUSH_TIMEOUT_MS : 0;
    inputs =
        Stream.generate(
                () ->
                    new Input(
                        new WatermarkEstimator(delayMs, maxIdleGapMs, minFlushTimeoutMs, nowMs),
                        nowMs))
            .limit(inputCount)
            .toList();
  }

  void recordRows(int inputIndex, List<Sample> samples, long nowMs) {
    Input input = inputs.get(inputIndex);
    for (Sample sample : samples) {
      if (sample.endMs() != Sample.NO_TIMESTAMP) {
        input.estimator.recordRow(sample.endMs(), nowMs);
      }
    }
    input.watermarkMs = input.estimator.getWatermarkMs();
    input.isExpected = true;
  }

  void recordIdlePoll(int inputIndex, long nowMs, boolean hasPartialRow) {
    Input input = inputs.get(inputIndex);
    input.watermarkMs = input.estimator.updateIdleWatermarkMs(nowMs, hasPartialRow);
    input.isExpected =
        input.watermarkMs == WatermarkEstimator.UNKNOWN
            ? nowMs - input.presentSinceMs < FIRST_ROW_TIMEOUT_MS
            : input.watermarkMs == input.estimator.getWatermarkMs()
                && findMaxWatermarkMs() - input.watermarkMs <= maxIdleGapMs;
  }

  /** Records that an input has ended, or does not exist at {@code nowMs}. */
  void recordAbsence(int inputIndex, long nowMs) {
    inputs.get(inputIndex).isExpected = false;
    inputs.get(inputIndex).presentSinceMs = nowMs;
  }

  /** Returns the watermark, or {@link WatermarkEstimator#UNKNOWN}. */
  long getWatermarkMs() {
    return inputs.stream()
        .filter(input -> input.isExpected)
        .mapToLong(input -> input.watermarkMs)
        .min()
        .orElseGet(this::findMaxWatermarkMs);
  }

  private long findMaxWatermarkMs() {
    return inputs.stream().mapToLong(input -> input.watermarkMs).max().orElseThrow();
  }
}
