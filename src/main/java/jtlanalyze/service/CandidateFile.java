package jtlanalyze.service;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.InputSource;
import jtlanalyze.input.archive.ArchiveWalker;
import jtlanalyze.input.archive.InputEntry;
import jtlanalyze.model.DataLoss;
import org.jspecify.annotations.Nullable;

/**
 * A file or archive entry of a batch that may contain results.
 *
 * @param file the file on disk: the candidate itself, or its outermost archive
 * @param entryIndex the 0-based index among the entries that {@link ArchiveWalker} visits in {@code
 *     file}; -1 if there is a {@code failureMessage}
 * @param failureMessage why the candidate cannot be read; null if it can
 * @param reportDirectory a unique relative path that is valid in any file system and URL
 * @param mustContainResults whether it has a .jtl extension or is the only path argument
 */
record CandidateFile(
    InputSource file,
    int entryIndex,
    String name,
    @Nullable String failureMessage,
    String reportDirectory,
    boolean mustContainResults) {

  /** Reads the {@code entry} of {@code candidate}, which is valid only during the call. */
  @FunctionalInterface
  interface EntryReader {
    void readEntry(CandidateFile candidate, InputEntry entry) throws IOException;
  }

  /**
   * Divides {@code candidates} into groups that are each read in one pass over one file. A
   * compressed archive has no random access, so a pass for each entry would take quadratic time.
   */
  static List<List<CandidateFile>> groupByPass(List<CandidateFile> candidates, int maxPassCount) {
    Map<String, List<CandidateFile>> candidatesByFileName = new LinkedHashMap<>();
    for (CandidateFile candidate : candidates) {
      candidatesByFileName
          .computeIfAbsent(candidate.file.name(), unused -> new ArrayList<>())
          .add(candidate);
    }
    List<List<CandidateFile>> groups = new ArrayList<>();
    for (List<CandidateFile> entries : candidatesByFileName.values()) {
      for (int passIndex = 0; passIndex < Math.min(maxPassCount, entries.size()); passIndex++) {
        groups.add(
            IntStream.iterate(passIndex, i -> i < entries.size(), i -> i + maxPassCount)
                .mapToObj(entries::get)
                .toList());
      }
    }
    return groups;
  }

  /** Reads a {@code group} of one file, and returns an error message per unread candidate. */
  static Map<CandidateFile, String> readEntries(List<CandidateFile> group, EntryReader reader) {
    Map<CandidateFile, String> failureMessages = new HashMap<>();
    Map<Integer, CandidateFile> pendingByIndex = new HashMap<>();
    for (CandidateFile candidate : group) {
      if (candidate.failureMessage == null) {
        pendingByIndex.put(candidate.entryIndex, candidate);
      } else {
        failureMessages.put(candidate, candidate.failureMessage);
      }
    }
    InputSource file = group.get(0).file;
    String pendingMessage = file.name() + " changed while it was being read.";
    try {
      if (!pendingByIndex.isEmpty()) {
        ArchiveWalker.walkInput(
            file,
            new ArchiveWalker.Visitor() {
              private int entryCount;

              @Override
              public void visitEntry(InputEntry entry) throws IOException {
                CandidateFile candidate = pendingByIndex.get(entryCount++);
                if (candidate != null && candidate.name.equals(entry.getName())) {
                  reader.readEntry(candidate, entry);
                  pendingByIndex.remove(candidate.entryIndex);
                }
              }

              @Override
              public void visitDataLoss(DataLoss dataLoss) {
                // InputFileScanner has already recorded dataLoss as a candidate with a
                // failureMessage.
              }
            });
      }
    } catch (IOException e) {
      pendingMessage = describeFailure(file.name(), e);
    }
    for (CandidateFile candidate : pendingByIndex.values()) {
      failureMessages.put(candidate, pendingMessage);
    }
    return failureMessages;
  }

  static String describeFailure(String fileName, IOException cause) {
    return String.valueOf(new UserException("cannot read " + fileName, cause).getMessage());
  }
}
