package jtlanalyze.service;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.archive.DuplicateSampleDetector;
import jtlanalyze.input.archive.InputEntry;
import jtlanalyze.input.archive.InputNames;
import jtlanalyze.input.archive.Spool;
import jtlanalyze.input.jmeter.ResultReader;
import jtlanalyze.model.InputSummary;
import jtlanalyze.model.SampleSink;

/** Finds the error and trace files of a batch that add no samples to their directory. */
final class BatchDuplicateFinder {
  private final List<CandidateFile> candidates;
  private final ReadOptions readOptions;
  private final ExecutionContext context;
  private final Map<CandidateFile, String> skipReasons = new HashMap<>();

  private BatchDuplicateFinder(
      List<CandidateFile> candidates, ReadOptions readOptions, ExecutionContext context) {
    this.candidates = candidates;
    this.readOptions = readOptions;
    this.context = context;
  }

  /** Returns the candidates to skip, each with a sentence that gives the reason. */
  static Map<CandidateFile, String> findSkipReasons(
      List<CandidateFile> candidates, ReadOptions readOptions, ExecutionContext context) {
    BatchDuplicateFinder finder = new BatchDuplicateFinder(candidates, readOptions, context);
    try (Spool spool = new Spool()) {
      finder.findDuplicates(new DuplicateSampleDetector(spool));
    } catch (IOException e) {
      throw new UserException("cannot close a temporary file", e);
    }
    return finder.skipReasons;
  }

  private void findDuplicates(DuplicateSampleDetector detector) {
    // The other files of a directory are read only if it has a non-empty error or trace file.
    Set<String> directories = new HashSet<>();
    readEntries(
        InputNames::isErrorOrTraceFile,
        (candidate, entry) -> {
          boolean isBlank = entry.isBlank();
          long rowCount = readCompleteRows(entry, unused -> {});
          if (rowCount > 0) {
            directories.add(InputNames.getDirectory(candidate.name()));
          } else if (rowCount == 0 && !isBlank && InputNames.isErrorFile(candidate.name())) {
            skipReasons.put(candidate, candidate.name() + " has no samples.");
          }
        });
    Predicate<String> isCompared = name -> directories.contains(InputNames.getDirectory(name));
    Predicate<String> isTrace =
        name -> InputNames.isErrorOrTraceFile(name) && !InputNames.isErrorFile(name);
    CandidateFile.EntryReader recorder =
        (candidate, entry) ->
            readCompleteRows(entry, batch -> detector.recordSamples(batch.fileName(), batch));
    CandidateFile.EntryReader comparator =
        (candidate, entry) -> {
          DuplicateSampleDetector.Candidate samples = new DuplicateSampleDetector.Candidate();
          if (readCompleteRows(entry, samples) > 0
              && detector.measureOverlap(candidate.name(), samples)
                  == DuplicateSampleDetector.Overlap.COMPLETE) {
            skipReasons.put(
                candidate,
                candidate.name() + " repeats samples of the other result files in its directory.");
          }
        };
    readEntries(
        isCompared.and(name -> !InputNames.isErrorOrTraceFile(name) && !InputNames.isLog(name)),
        recorder);
    readEntries(isCompared.and(isTrace), comparator);
    readEntries(isCompared.and(isTrace), recorder);
    readEntries(isCompared.and(InputNames::isErrorFile), comparator);
  }

  /** A candidate that cannot be read is not skipped, so its analysis reports the failure. */
  private void readEntries(Predicate<String> nameFilter, CandidateFile.EntryReader reader) {
    List<CandidateFile> selectedCandidates =
        candidates.stream()
            .filter(
                candidate ->
                    nameFilter.test(candidate.name()) && !skipReasons.containsKey(candidate))
            .toList();
    for (List<CandidateFile> group : CandidateFile.groupByPass(selectedCandidates, 1)) {
      CandidateFile.readEntries(group, reader);
    }
  }

  /** Returns the row count of {@code entry}, or -1 if any part of it cannot be read as results. */
  private long readCompleteRows(InputEntry entry, SampleSink sink) {
    try {
      InputSummary summary =
          new InputSummary(ResultReader.read(entry.toInputSource(), readOptions, sink, context));
      return summary.listDataLosses().isEmpty() ? summary.getRowCount() : -1;
    } catch (UserException e) {
      return -1;
    }
  }
}
