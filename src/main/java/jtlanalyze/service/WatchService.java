package jtlanalyze.service;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.gate.WatchEvaluation;
import jtlanalyze.gate.WatchGateEvaluator;
import jtlanalyze.input.InputSource;
import jtlanalyze.input.tail.FileTailer;
import jtlanalyze.input.tail.ParallelTailer;
import jtlanalyze.live.IntervalReplayer;
import jtlanalyze.live.LiveIntervalAggregator;
import jtlanalyze.model.DataLoss;
import jtlanalyze.model.InputSummary;
import jtlanalyze.model.ReadSummary;

/** Tails a running test or replays a finished one, and evaluates gates on its intervals. */
public record WatchService(ExecutionContext context, WatchListener listener) {
  /** {@code flushAction} emits the intervals that are still open. */
  private record TailedFiles(
      List<ReadSummary> rotated, List<ReadSummary> current, Runnable flushAction) {}

  public WatchResult replayInputs(WatchRequest request, ProgressListener progressListener) {
    TestLoader.validateInputs(request.inputs());
    WatchSession session = createSession(request);
    return new TestLoader(context, request.configuration(), progressListener)
        .loadSamples(
            request.inputs(),
            (samples, inputSummary) -> {
              IntervalReplayer.replayIntervals(
                  samples, inputSummary, request.createIntervalGrid(), session);
              return createResult(request, session, inputSummary, false);
            });
  }

  /** Reads until the inputs end, a gate fails, or {@code stopRequested} returns true. */
  public WatchResult tailInputs(WatchRequest request, BooleanSupplier stopRequested) {
    rejectDuplicateInputs(request.inputs());
    WatchSession session = createSession(request);
    TailedFiles files =
        request.inputs().size() == 1
            ? tailSingleInput(request, session, stopRequested)
            : tailSeveralInputs(request, session, stopRequested);
    // A truncated last row is valid only if the writer is still running.
    boolean hasPendingRow =
        (stopRequested.getAsBoolean() || session.shouldStop())
            && files.current().stream().anyMatch(ReadSummary::lastRowTruncated);
    InputSummary inputSummary =
        new InputSummary(
            Stream.concat(
                    files.rotated().stream(),
                    files.current().stream()
                        .map(file -> hasPendingRow ? file.excludePendingRow() : file))
                .toList());
    if (!session.shouldStop() && inputSummary.getRowCount() > 0) {
      files.flushAction().run();
    }
    if (!session.shouldStop()) {
      request.configuration().malformedRowLimit().validateInput(inputSummary);
    }
    return createResult(request, session, inputSummary, hasPendingRow && !session.shouldStop());
  }

  private TailedFiles tailSingleInput(
      WatchRequest request, WatchSession session, BooleanSupplier stopRequested) {
    InputSource input = request.inputs().get(0);
    WatchTailListener tailListener =
        new WatchTailListener(input.name(), session, () -> createAggregator(request, session));
    FileTailer tailer =
        new FileTailer(
            context,
            request.configuration().readOptions(),
            request.idleTimeoutMs(),
            stopRequested,
            tailListener);
    // A rotation starts a new test, and the gates retain their state from the previous one.
    return new TailedFiles(List.of(), tailer.tailInput(input), tailListener::flushIntervals);
  }

  private TailedFiles tailSeveralInputs(
      WatchRequest request, WatchSession session, BooleanSupplier stopRequested) {
    LiveIntervalAggregator aggregator = createAggregator(request, session);
    ParallelTailer tailer =
        new ParallelTailer(context, request.configuration().readOptions(), request.idleTimeoutMs());
    List<WatchedInput> watchedInputs = new ArrayList<>();
    for (InputSource input : request.inputs()) {
      WatchedInput watchedInput =
          new WatchedInput(watchedInputs.size(), input, aggregator, listener);
      watchedInputs.add(watchedInput);
      tailer.addInput(input, watchedInput);
    }
    tailer.dispatchEvents(stopRequested, session::shouldStop);
    return new TailedFiles(
        watchedInputs.stream().flatMap(input -> input.listRotatedSummaries().stream()).toList(),
        watchedInputs.stream().flatMap(input -> input.listCurrentSummaries().stream()).toList(),
        aggregator::flushIntervals);
  }

  /** Unlike a replayed file, a tailed one need not exist yet. */
  private static void rejectDuplicateInputs(List<InputSource> inputs) {
    Set<Path> absentPaths = new HashSet<>();
    List<InputSource> existingInputs = new ArrayList<>();
    for (InputSource input : inputs) {
      Path path = input.path();
      if (path == null || Files.exists(path)) {
        existingInputs.add(input);
      } else if (!absentPaths.add(path.toAbsolutePath().normalize())) {
        throw new UserException(
            input.name() + " is specified twice, so its samples would be counted twice.");
      }
    }
    TestLoader.validateInputs(existingInputs);
  }

  private static LiveIntervalAggregator createAggregator(
      WatchRequest request, WatchSession session) {
    return new LiveIntervalAggregator(
        request.configuration().sampleFilter(),
        request.configuration().readOptions().timestampIsEnd(),
        request.inputs().size(),
        request.createIntervalGrid(),
        request.delayMs(),
        FileTailer.getMonotonicTimeMs(),
        session);
  }

  private WatchSession createSession(WatchRequest request) {
    return new WatchSession(
        listener,
        new WatchGateEvaluator(
            request.gates(), request.minViolationMs(), request.configuration().sampleFilter()));
  }

  private static WatchResult createResult(
      WatchRequest request,
      WatchSession session,
      InputSummary inputSummary,
      boolean hasPendingRow) {
    WatchGateEvaluator gates = session.getGates();
    WatchEvaluation evaluation = null;
    if (!gates.isEmpty()) {
      evaluation =
          gates.hasSustainedViolation()
              ? gates.createViolationEvaluation(session.getCumulativeStatistics())
              : gates.createFinalEvaluation(
                  session.getCumulativeStatistics(),
                  inputSummary,
                  request.configuration().malformedRowLimit());
    }
    return new WatchResult(
        session.getCumulativeStatistics(),
        evaluation,
        session.getLateSampleCount(),
        inputSummary.files().stream()
            .flatMap(file -> file.dataLosses().stream())
            .anyMatch(dataLoss -> dataLoss.type() == DataLoss.Type.UNREAD),
        hasPendingRow,
        inputSummary.listWarnings());
  }
}
