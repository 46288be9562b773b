package jtlanalyze.service;

import java.util.List;
import java.util.function.Supplier;
import jtlanalyze.input.tail.FileTailer;
import jtlanalyze.live.LiveIntervalAggregator;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.SampleBatch;

/** Forwards the samples and events of the only tailed input to a {@link WatchSession}. */
final class WatchTailListener implements FileTailer.Listener {
  private final String inputName;
  private final WatchSession session;
  private final Supplier<LiveIntervalAggregator> aggregatorFactory;
  private LiveIntervalAggregator aggregator;
  private boolean malformedRowsReported;

  /** {@code aggregatorFactory} creates one aggregator per test. */
  WatchTailListener(
      String inputName, WatchSession session, Supplier<LiveIntervalAggregator> aggregatorFactory) {
    this.inputName = inputName;
    this.session = session;
    this.aggregatorFactory = aggregatorFactory;
    aggregator = aggregatorFactory.get();
  }

  @Override
  public void onProgress(ReadSummary readSummary) {
    aggregator.retainColumns(readSummary.columns());
    if (readSummary.skippedRowCount() > 0 && !malformedRowsReported) {
      malformedRowsReported = true;
      session.getListener().onEvent(new WatchEvent.RowsSkipped(readSummary.getSkippedRows()));
    }
  }

  @Override
  public void accept(SampleBatch batch) {
    aggregator.addBatch(0, batch, FileTailer.getMonotonicTimeMs());
  }

  @Override
  public void onIdle(boolean hasPartialRow) {
    aggregator.handleIdlePoll(0, FileTailer.getMonotonicTimeMs(), hasPartialRow);
    session.getListener().onIdle();
  }

  @Override
  public void onRestart(String restartReason, List<ReadSummary> summaries) {
    if (!aggregator.isEmpty()) {
      aggregator.flushIntervals();
    }
    if (!session.shouldStop()) {
      session.resetSession(new WatchEvent.InputRestarted(inputName, restartReason), summaries);
      aggregator = aggregatorFactory.get();
      malformedRowsReported = false;
    }
  }

  @Override
  public boolean shouldStop() {
    return session.shouldStop();
  }

  void flushIntervals() {
    aggregator.flushIntervals();
  }
}
