package jtlanalyze.store;

import com.carrotsearch.hppc.LongObjectHashMap;
import com.carrotsearch.hppc.cursors.ObjectCursor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleOrigin;
import org.jspecify.annotations.Nullable;

/**
 * Finds the host names that remote workers prepend to thread group names, as in "worker-1-Users
 * 1-4". A group's own name can contain hyphens too, but within one JVM concurrent groups have
 * different group numbers. So concurrent origins with the same number are on different workers, and
 * the group's name is the suffix that they have in common.
 */
final class WorkerPrefixDetector {
  // Workers start together, so their first seconds suffice.
  private static final int MAX_SECONDS_PER_ORIGIN = 1000;
  private static final int MAX_TOTAL_SECONDS = 200_000;

  private static final int MIN_ALTERNATION_COUNT = 3;

  private static final Pattern HOST_PART_PATTERN = Pattern.compile("\\.[A-Za-z]");

  /** An origin that may have a prefix, with the time range of its samples in each second. */
  static final class Candidate {
    private final SampleOrigin origin;
    private final String name;
    private final LongObjectHashMap<long[]> rangesBySecond = new LongObjectHashMap<>();

    private Candidate(SampleOrigin origin) {
      this.origin = origin;
      name = origin.getPrefixedThreadGroup();
    }

    private List<long[]> sortRanges() {
      List<long[]> ranges = new ArrayList<>();
      for (ObjectCursor<long[]> cursor : rangesBySecond.values()) {
        ranges.add(cursor.value);
      }
      ranges.sort(Comparator.comparingLong(range -> range[0]));
      return ranges;
    }
  }

  /** Candidates by file, group number and the last hyphenated part of the name. */
  private final Map<String, List<Candidate>> candidateGroups = new HashMap<>();

  private int totalSecondCount;

  /** Returns the lengths that a worker prefix of {@code threadName} can have, with its hyphen. */
  static IntStream listPrefixLengths(String threadName) {
    int hostLength = 0;
    while (hostLength < threadName.length() - 1 && isHostCharacter(threadName.charAt(hostLength))) {
      hostLength++;
    }
    return IntStream.rangeClosed(2, hostLength)
        .filter(length -> threadName.charAt(length - 1) == '-');
  }

  /** Returns null if the name of {@code origin} cannot have a prefix. */
  @Nullable Candidate registerOrigin(SampleOrigin origin) {
    String name = origin.getPrefixedThreadGroup();
    if (origin.groupNumber() == 0
        || (origin.workerPrefix().isEmpty() && listPrefixLengths(name).findAny().isEmpty())) {
      return null;
    }
    Candidate candidate = new Candidate(origin);
    String key =
        origin.fileName() + "\n" + origin.groupNumber() + name.substring(name.lastIndexOf('-'));
    candidateGroups.computeIfAbsent(key, unused -> new ArrayList<>()).add(candidate);
    return candidate;
  }

  /** Returns whether the sample is the first of {@code candidate} in its second. */
  boolean recordSample(Candidate candidate, long endMs, long elapsedMs) {
    long startMs = endMs - elapsedMs;
    long[] range = candidate.rangesBySecond.get(startMs / 1000);
    if (range != null) {
      range[0] = Math.min(range[0], startMs);
      range[1] = Math.max(range[1], endMs);
      return false;
    }
    if (endMs == Sample.NO_TIMESTAMP
        || candidate.rangesBySecond.size() >= MAX_SECONDS_PER_ORIGIN
        || (totalSecondCount >= MAX_TOTAL_SECONDS && !candidate.rangesBySecond.isEmpty())) {
      return false;
    }
    totalSecondCount++;
    candidate.rangesBySecond.put(startMs / 1000, new long[] {startMs, endMs});
    return true;
  }

  /** Returns the prefixes, with their hyphens, by file name. */
  Map<String, Set<String>> detectPrefixes() {
    Map<String, Set<String>> prefixesByFile = new HashMap<>();
    for (List<Candidate> candidates : candidateGroups.values()) {
      if (candidates.size() > 1
          && candidates.stream().anyMatch(candidate -> candidate.origin.workerPrefix().isEmpty())) {
        addPrefixes(
            candidates,
            prefixesByFile.computeIfAbsent(
                candidates.get(0).origin.fileName(), unused -> new HashSet<>()));
      }
    }
    return prefixesByFile;
  }

  private static void addPrefixes(List<Candidate> candidates, Set<String> prefixes) {
    List<List<long[]>> ranges = candidates.stream().map(Candidate::sortRanges).toList();
    // The longest common suffix is the most likely name: another worker may run a different group.
    String[] groupNames = new String[candidates.size()];
    Arrays.fill(groupNames, "");
    for (int i = 0; i < groupNames.length; i++) {
      for (int j = 0; j < groupNames.length; j++) {
        String groupName = findCommonGroupName(candidates.get(i).name, candidates.get(j).name);
        if (groupName.length() > groupNames[i].length()
            && areConcurrent(ranges.get(i), ranges.get(j))) {
          groupNames[i] = groupName;
        }
      }
    }
    // Host names may have a common suffix, as in eu-large, us-large and eu-small.
    for (int i = 0; i < groupNames.length; i++) {
      for (int j = 0; j < groupNames.length; j++) {
        if (!groupNames[j].isEmpty()
            && groupNames[i].endsWith("-" + groupNames[j])
            && areConcurrent(ranges.get(i), ranges.get(j))) {
          groupNames[i] = groupNames[j];
        }
      }
      String name = candidates.get(i).name;
      if (!groupNames[i].isEmpty()) {
        prefixes.add(name.substring(0, name.length() - groupNames[i].length()));
      }
    }
  }

  /** Returns the longest suffix that follows a hyphen in both names, without any host part. */
  private static String findCommonGroupName(String name, String otherName) {
    int commonLength = 0;
    while (commonLength < Math.min(name.length(), otherName.length())
        && name.charAt(name.length() - commonLength - 1)
            == otherName.charAt(otherName.length() - commonLength - 1)) {
      commonLength++;
    }
    if (commonLength == Math.min(name.length(), otherName.length())) {
      // One name is a suffix of the other, so the shorter one needs a prefix of its own.
      commonLength = name.length() == otherName.length() ? 0 : commonLength - 1;
    }
    int startIndex = name.indexOf('-', name.length() - commonLength) + 1;
    if (startIndex == 0) {
      return "";
    }
    // A number, or a part up to a domain, still belongs to the host: ip-10-0-1-5, a.us-east-1.net.
    for (int index = startIndex, partStartIndex = startIndex;
        index < name.length() - 1 && isHostCharacter(name.charAt(index));
        index++) {
      if (name.charAt(index) == '-') {
        String part = name.substring(partStartIndex, index);
        if (HOST_PART_PATTERN.matcher(part).find()
            || (partStartIndex == startIndex && part.chars().allMatch(Character::isDigit))) {
          startIndex = index + 1;
        }
        partStartIndex = index + 1;
      }
    }
    return name.substring(startIndex);
  }

  /**
   * Returns whether samples overlap in time, or else alternate in most seconds. Consecutive groups,
   * such as setUp and the main group, alternate only once for each appended run.
   */
  private static boolean areConcurrent(List<long[]> ranges, List<long[]> otherRanges) {
    int alternationCount = -1;
    long[] maxEndsMs = {Long.MIN_VALUE, Long.MIN_VALUE};
    for (int i = 0, j = 0, previousListIndex = -1; i < ranges.size() || j < otherRanges.size(); ) {
      int listIndex =
          j == otherRanges.size()
                  || (i < ranges.size() && ranges.get(i)[0] <= otherRanges.get(j)[0])
              ? 0
              : 1;
      long[] range = listIndex == 0 ? ranges.get(i++) : otherRanges.get(j++);
      if (range[0] < maxEndsMs[1 - listIndex]) {
        return true;
      }
      maxEndsMs[listIndex] = Math.max(maxEndsMs[listIndex], range[1]);
      alternationCount += listIndex == previousListIndex ? 0 : 1;
      previousListIndex = listIndex;
    }
    return alternationCount
        >= Math.max(MIN_ALTERNATION_COUNT, Math.max(ranges.size(), otherRanges.size()) * 2 / 3);
  }

  private static boolean isHostCharacter(char c) {
    return Character.isLetterOrDigit(c) || c == '.' || c == '-' || c == '_';
  }
}
