package jtlanalyze.input.jmeter;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import jtlanalyze.input.InputSource;
import jtlanalyze.input.ReadContext;
import jtlanalyze.input.archive.DuplicateSampleDetector;
import jtlanalyze.input.archive.InputEntry;
import jtlanalyze.input.archive.InputNames;
import jtlanalyze.input.archive.Spool;
import jtlanalyze.model.DataLoss;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.SampleBatch;
import jtlanalyze.model.SampleSink;
import jtlanalyze.model.ServerReading;

/**
 * Keeps Taurus's error and trace files from being counted if they repeat the samples of other files
 * of the same test. It defers them until those have been read and recorded.
 */
final class DuplicateFileFilter implements Closeable {
  /** An error file may repeat a trace file, and both may repeat any other file. */
  static final Comparator<InputSource> READ_ORDER =
      Comparator.comparing((InputSource input) -> InputNames.isErrorOrTraceFile(input.name()))
          .thenComparing(input -> InputNames.isErrorFile(input.name()));

  /** Reads the deferred entries of one input. */
  interface EntryReader {
    /** Returns the context of {@code entry}, or none if it is recognized as not being results. */
    List<ReadContext> readEntry(InputEntry entry, SampleSink sink) throws IOException;

    /** Reads {@code entry} as results of the test. */
    void countEntry(InputEntry entry) throws IOException;

    void addDataLoss(DataLoss dataLoss);
  }

  private final Spool spool = new Spool();
  private final DuplicateSampleDetector detector = new DuplicateSampleDetector(spool);
  private final List<InputSource> deferredEntries = new ArrayList<>();

  /** Whether one input may repeat the samples of another. */
  private final boolean comparesInputs;

  DuplicateFileFilter(List<InputSource> inputs) {
    comparesInputs =
        inputs.size() > 1
            && inputs.stream().map(InputSource::name).anyMatch(InputNames::isErrorOrTraceFile);
  }

  /** Stores {@code entry} and returns true, if it may repeat the samples of later entries. */
  boolean deferEntry(InputEntry entry) throws IOException {
    if (!isCompared(entry) || !InputNames.isErrorOrTraceFile(entry.getName()) || entry.isBlank()) {
      return false;
    }
    InputSource.StreamOpener storedCopy =
        spool.storeStream(entry.toInputSource().opener().openStream());
    deferredEntries.add(new InputSource(entry.getName(), storedCopy));
    return true;
  }

  boolean isDeferred(String entryName) {
    return deferredEntries.stream().anyMatch(entry -> entry.name().equals(entryName));
  }

  /** Returns a sink that forwards the samples of {@code entry}, and records them if necessary. */
  SampleSink wrapSink(InputSource input, InputEntry entry, SampleSink sink) {
    return isCompared(entry) ? new RecordingSink(input, sink) : sink;
  }

  /**
   * Counts or discards each deferred entry of {@code input}, whose other entries have been read.
   */
  void resolveDeferredEntries(InputSource input, EntryReader reader) throws IOException {
    deferredEntries.sort(READ_ORDER);
    for (InputSource entry : deferredEntries) {
      resolveEntry(entry, input.resolveAbsoluteName(entry.name()), reader);
    }
    deferredEntries.clear();
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }

  private boolean isCompared(InputEntry entry) {
    return entry.isInArchive() || comparesInputs;
  }

  private void resolveEntry(InputSource entry, String absoluteName, EntryReader reader)
      throws IOException {
    DuplicateSampleDetector.Candidate candidate = new DuplicateSampleDetector.Candidate();
    for (ReadContext trialContext :
        reader.readEntry(InputEntry.openStoredEntry(entry), candidate)) {
      ReadSummary summary = trialContext.createSummary();
      if (InputNames.isErrorFile(entry.name())
          && summary.rowCount() + summary.skippedRowCount() == 0
          && summary.dataLosses().isEmpty()) {
        continue;
      }
      switch (detector.measureOverlap(absoluteName, candidate)) {
        case NONE -> reader.countEntry(InputEntry.openStoredEntry(entry));
        case PARTIAL ->
            reportUnread(entry, "repeats only some samples of the files in its directory", reader);
        case COMPLETE -> {
          summary.dataLosses().forEach(reader::addDataLoss);
          if (summary.dataLosses().isEmpty() && summary.skippedRowCount() > 0) {
            reportUnread(entry, "has malformed rows in addition to its duplicate samples", reader);
          }
        }
      }
    }
  }

  private static void reportUnread(InputSource entry, String reason, EntryReader reader) {
    reader.addDataLoss(new DataLoss(entry.name(), DataLoss.Type.UNREAD, reason));
  }

  /** Forwards to {@code sink}, and records the samples for the comparison with deferred entries. */
  private final class RecordingSink implements SampleSink {
    private final InputSource input;
    private final SampleSink sink;

    RecordingSink(InputSource input, SampleSink sink) {
      this.input = input;
      this.sink = sink;
    }

    @Override
    public void accept(SampleBatch batch) {
      detector.recordSamples(input.resolveAbsoluteName(batch.fileName()), batch);
      sink.accept(batch);
    }

    @Override
    public void onProgress(ReadSummary summary) {
      sink.onProgress(summary);
    }

    @Override
    public void acceptReadings(List<ServerReading> readings) {
      sink.acceptReadings(readings);
    }
  }
}
