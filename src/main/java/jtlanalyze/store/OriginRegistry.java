package jtlanalyze.store;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jtlanalyze.model.SampleColumns;
import jtlanalyze.model.SampleOrigin;
import jtlanalyze.model.ThreadIds;
import jtlanalyze.store.kind.RowSpan;
import org.jspecify.annotations.Nullable;

/** Assigns sequential IDs to the origins of a test's samples. */
final class OriginRegistry {
  private static final Pattern ADDRESS_PREFIX_PATTERN =
      Pattern.compile(
          "((?:\\d{1,3}\\.){3}\\d{1,3}(?::\\d+)?|(?:[\\w.-]{1,253}|\\[[\\p{XDigit}:]+]):\\d{2,5})-");

  private static final long MAX_ORIGIN_COUNT = 1L << 31;

  /** The threads on which JMeter downloads embedded resources in parallel. */
  private static final String DOWNLOAD_THREAD_PREFIX = "ResDownload-";

  /** The mutable state associated with a {@link SampleOrigin}. */
  private static final class OriginState {
    WorkerPrefixDetector.@Nullable Candidate candidate;
    boolean isUnknownThread;
    boolean isSelected;

    /** Whether {@code isSelected} depends on a worker prefix that may still be detected. */
    boolean dependsOnPrefix;
  }

  private final Predicate<SampleOrigin> originPredicate;
  private final WorkerPrefixDetector prefixDetector = new WorkerPrefixDetector();
  private boolean hasNewPrefixEvidence;
  private final DictionaryEncoder<SampleOrigin> dictionary = new DictionaryEncoder<>();
  private final List<OriginState> states = new ArrayList<>();

  // A lookup cache for the current file, which avoids building a key per sample.
  private String fileName = "";
  private final Map<String, IntArrayList> idsByThreadGroup = new HashMap<>();

  OriginRegistry(Predicate<SampleOrigin> originPredicate) {
    this.originPredicate = originPredicate;
  }

  /** Returns whether {@code threadGroup} does not identify the virtual user that ran a sample. */
  static boolean isUnknownThread(String threadGroup) {
    return threadGroup.isEmpty() || threadGroup.startsWith(DOWNLOAD_THREAD_PREFIX);
  }

  /** Sets the file of the following samples. */
  void setFileName(String newFileName) {
    if (!newFileName.equals(fileName)) {
      fileName = newFileName;
      idsByThreadGroup.clear();
    }
  }

  /** Returns the origin ID of each row, and assigns one on first use. */
  int[] getOrAssignIds(SampleColumns samples) {
    int[] originIds = new int[samples.getRowCount()];
    int[] groupIndexes = samples.threadGroups.getValueIndexes();
    int[] hostnameIndexes = samples.hostnames.getValueIndexes();
    // For each thread group, the hostname index and group number of its latest row, and their ID.
    long[] cachedKeys = new long[samples.threadGroups.getValueCount()];
    int[] cachedIds = new int[cachedKeys.length];
    boolean hasCandidates = false;
    for (int i = 0; i < originIds.length; i++) {
      int slot = groupIndexes[i];
      int groupNumber = ThreadIds.getGroupNumber(samples.threadIds[i]);
      long key = (hostnameIndexes[i] + 1L) << Integer.SIZE | groupNumber;
      if (cachedKeys[slot] != key) {
        cachedKeys[slot] = key;
        cachedIds[slot] =
            findOrRegister(
                samples.hostnames.getRowValue(i), samples.threadGroups.getRowValue(i), groupNumber);
        hasCandidates |= states.get(cachedIds[slot]).candidate != null;
      }
      originIds[i] = cachedIds[slot];
    }
    if (hasCandidates) {
      recordPrefixEvidence(samples, originIds);
    }
    return originIds;
  }

  private void recordPrefixEvidence(SampleColumns samples, int[] originIds) {
    for (int i = 0; i < originIds.length; i++) {
      WorkerPrefixDetector.Candidate candidate = states.get(originIds[i]).candidate;
      if (candidate != null
          && prefixDetector.recordSample(candidate, samples.endMs[i], samples.elapsedMs[i])) {
        hasNewPrefixEvidence |= getOrigins().get(originIds[i]).workerPrefix().isEmpty();
      }
    }
  }

  List<SampleOrigin> getOrigins() {
    return dictionary.getEntries();
  }

  boolean isSelected(int originId) {
    return states.get(originId).isSelected;
  }

  /** Returns whether the origin is selected, or {@link #detectWorkerPrefixes} may select it. */
  boolean canBeSelected(int originId) {
    OriginState state = states.get(originId);
    return state.isSelected || state.dependsOnPrefix;
  }

  /** Returns whether {@link #isSelected} awaits the detection of a worker prefix. */
  boolean isSelectionPending(int originId) {
    return states.get(originId).dependsOnPrefix
        && getOrigins().get(originId).workerPrefix().isEmpty();
  }

  /** Returns a {@link RowSpan#threadKey}, given a {@link ThreadIds#getThreadKey}. */
  long computeGlobalThreadKey(int originId, int threadKey) {
    return states.get(originId).isUnknownThread
        ? RowSpan.UNKNOWN_THREAD
        : (long) threadKey * MAX_ORIGIN_COUNT + originId + 1;
  }

  /**
   * Splits host names from thread group names, and updates the selection. Unless {@code isFinal},
   * it does so only if an origin without a prefix has samples in a new second.
   */
  void detectWorkerPrefixes(boolean isFinal) {
    if (!isFinal && !hasNewPrefixEvidence) {
      return;
    }
    hasNewPrefixEvidence = false;
    Map<String, Set<String>> prefixesByFile = prefixDetector.detectPrefixes();
    for (int originId = 0; originId < states.size() && !prefixesByFile.isEmpty(); originId++) {
      SampleOrigin origin = getOrigins().get(originId);
      String name = origin.getPrefixedThreadGroup();
      Set<String> prefixes = prefixesByFile.getOrDefault(origin.fileName(), Set.of());
      OptionalInt prefixLength =
          WorkerPrefixDetector.listPrefixLengths(name)
              .filter(length -> prefixes.contains(name.substring(0, length)))
              .max();
      if (prefixLength.isPresent() && !ADDRESS_PREFIX_PATTERN.matcher(name).lookingAt()) {
        getOrigins().set(originId, origin.withPrefixLength(prefixLength.getAsInt()));
        states.get(originId).isSelected = originPredicate.test(getOrigins().get(originId));
      }
    }
  }

  boolean areAllSelected() {
    return states.stream().allMatch(state -> state.isSelected);
  }

  private int findOrRegister(String hostname, String prefixedGroup, int groupNumber) {
    IntArrayList candidateIds = idsByThreadGroup.get(prefixedGroup);
    for (int i = 0; candidateIds != null && i < candidateIds.size(); i++) {
      SampleOrigin candidate = getOrigins().get(candidateIds.get(i));
      if (candidate.groupNumber() == groupNumber && candidate.hostname().equals(hostname)) {
        return candidateIds.get(i);
      }
    }
    Matcher addressMatcher = ADDRESS_PREFIX_PATTERN.matcher(prefixedGroup);
    int prefixLength = addressMatcher.lookingAt() ? addressMatcher.end() : 0;
    SampleOrigin origin =
        new SampleOrigin(fileName, hostname, "", prefixedGroup, groupNumber)
            .withPrefixLength(prefixLength);
    boolean isSelected = originPredicate.test(origin);
    String key = origin.getGeneratorKey() + "\n" + prefixedGroup + "\n" + groupNumber;
    int originId;
    boolean hasCapacity = dictionary.hasCapacityFor(key);
    if (hasCapacity) {
      originId = dictionary.getOrAssignId(key, origin);
      idsByThreadGroup.computeIfAbsent(prefixedGroup, unused -> new IntArrayList()).add(originId);
    } else {
      originId =
          dictionary.getOrAssignId(
              fileName + isSelected,
              new SampleOrigin(fileName, "", "", DictionaryEncoder.OVERFLOW_NAME, 0));
    }
    if (originId == states.size()) {
      OriginState state = new OriginState();
      state.isSelected = isSelected;
      state.isUnknownThread = !hasCapacity || isUnknownThread(prefixedGroup);
      if (hasCapacity) {
        state.candidate = prefixDetector.registerOrigin(origin);
        state.dependsOnPrefix =
            prefixLength == 0
                && WorkerPrefixDetector.listPrefixLengths(prefixedGroup)
                    .anyMatch(
                        length ->
                            originPredicate.test(origin.withPrefixLength(length)) != isSelected);
      }
      states.add(state);
    }
    return originId;
  }
}
