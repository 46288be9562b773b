package jtlanalyze.service;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jtlanalyze.input.InputSource;
import jtlanalyze.input.tail.ParallelTailer;
import jtlanalyze.live.LiveIntervalAggregator;
import jtlanalyze.model.DataLoss;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleBatch;

/**
 * One of several inputs of a watched test. Its rotation does not restart the test. If the new file
 * starts with the same row, as after another rsync or scp, the known samples are skipped.
 */
final class WatchedInput implements ParallelTailer.InputListener {
  private final int inputIndex;
  private final InputSource source;
  private final LiveIntervalAggregator aggregator;
  private final WatchListener listener;
  private final List<ReadSummary> rotatedSummaries = new ArrayList<>();
  private List<ReadSummary> finalSummaries = List.of();
  private boolean malformedRowsReported;

  /** The summaries of the previous file, retained until the current file is compared with it. */
  private List<ReadSummary> previousSummaries = List.of();

  private long firstSampleHash;
  private long knownSampleCount;

  /** The number of samples read from the current file. */
  private long readSampleCount;

  /** Hashes of the first {@code knownSampleCount} and the first {@code readSampleCount} samples. */
  private long knownHash;

  private long readHash;

  /** Whether skipped samples could not be verified against {@code knownHash}. */
  private boolean hasUnverifiedSamples;

  WatchedInput(
      int inputIndex,
      InputSource source,
      LiveIntervalAggregator aggregator,
      WatchListener listener) {
    this.inputIndex = inputIndex;
    this.source = source;
    this.aggregator = aggregator;
    this.listener = listener;
  }

  @Override
  public void onProgress(ReadSummary summary) {
    aggregator.retainColumns(summary.columns());
    if (summary.skippedRowCount() > 0 && !malformedRowsReported) {
      malformedRowsReported = true;
      listener.onEvent(new WatchEvent.RowsSkipped(summary.getSkippedRows()));
    }
  }

  @Override
  public void onBatch(SampleBatch batch, long nowMs) {
    List<Sample> samples = batch.getSamples();
    long batchStartHash = computeHash(samples.get(0));
    if (readSampleCount == 0 && (knownSampleCount == 0 || batchStartHash != firstSampleHash)) {
      rotatedSummaries.addAll(previousSummaries);
      previousSummaries = List.of();
      firstSampleHash = batchStartHash;
      knownSampleCount = 0;
    }
    int repeatedCount = (int) Math.min(samples.size(), knownSampleCount - readSampleCount);
    for (Sample sample : samples) {
      readHash = readHash * 31 + computeHash(sample);
      if (++readSampleCount == knownSampleCount) {
        hasUnverifiedSamples |= readHash != knownHash;
      }
    }
    if (readSampleCount > knownSampleCount) {
      knownSampleCount = readSampleCount;
      knownHash = readHash;
    }
    aggregator.addBatch(
        inputIndex,
        new SampleBatch(
            batch.fileName(), batch.lineOffset(), samples.subList(repeatedCount, samples.size())),
        nowMs);
  }

  private static long computeHash(Sample sample) {
    long fieldHash =
        (sample.endMs() * 1_000_003 + sample.elapsedMs()) * 1_000_003 + sample.threadId();
    return (fieldHash * 1_000_003 + sample.label().hashCode()) * 2
        + (sample.error() == null ? 0 : 1);
  }

  @Override
  public void onIdle(boolean hasIncompleteRow, long nowMs) {
    if (knownSampleCount == 0 && isAbsent()) {
      aggregator.handleAbsentInput(inputIndex, nowMs);
    } else {
      aggregator.handleIdlePoll(inputIndex, nowMs, hasIncompleteRow);
    }
    listener.onIdle();
  }

  @Override
  public void onRestart(String restartReason, List<ReadSummary> summaries) {
    if (readSampleCount == 0) {
      summaries.stream()
          .filter(summary -> summary.skippedRowCount() > 0)
          .forEach(rotatedSummaries::add);
    } else if (readSampleCount == knownSampleCount) {
      previousSummaries = summaries;
    } else {
      hasUnverifiedSamples = true;
    }
    readSampleCount = 0;
    readHash = 0;
    listener.onEvent(new WatchEvent.InputReopened(source.name(), restartReason));
  }

  @Override
  public void onEnd(List<ReadSummary> summaries, long nowMs) {
    finalSummaries = summaries;
    aggregator.handleAbsentInput(inputIndex, nowMs);
  }

  /**
   * Returns the summaries of the file that was being read at the end, if it has unreported rows.
   */
  List<ReadSummary> listCurrentSummaries() {
    if (finalSummaries.isEmpty() && knownSampleCount == 0) {
      return List.of(createLossSummary(isAbsent() ? "never appeared" : "has no samples"));
    }
    return finalSummaries.stream()
        .filter(
            summary ->
                readSampleCount == knownSampleCount
                    || (readSampleCount == 0 && summary.skippedRowCount() > 0))
        .toList();
  }

  /** Returns the summaries of the files that were truncated or replaced. */
  List<ReadSummary> listRotatedSummaries() {
    List<ReadSummary> summaries = new ArrayList<>(rotatedSummaries);
    if (readSampleCount < knownSampleCount) {
      summaries.addAll(previousSummaries);
    }
    if (hasUnverifiedSamples || (readSampleCount > 0 && readSampleCount < knownSampleCount)) {
      summaries.add(
          createLossSummary(
              "was rewritten with the same first row but not the same later rows, so some were skipped"));
    }
    return summaries;
  }

  private ReadSummary createLossSummary(String reason) {
    List<DataLoss> dataLosses = List.of(new DataLoss(source.name(), DataLoss.Type.UNREAD, reason));
    return new ReadSummary(
        source.name(), 0, 0, List.of(), false, dataLosses, Set.of(), List.of(), List.of());
  }

  private boolean isAbsent() {
    Path path = source.path();
    return path != null && !Files.exists(path);
  }
}
