package jtlanalyze.metric;

import java.util.List;

/** The statistics of each group of a dimension, such as runs or thread groups. */
public record Breakdown<K>(List<Group<K>> groups) {
  /** The statistics of the samples with one {@code key}. */
  public record Group<K>(K key, SampleStatistics statistics) {}

  public static <K> Breakdown<K> createEmpty() {
    return new Breakdown<>(List.of());
  }

  public int size() {
    return groups.size();
  }

  public Breakdown<K> removeEmptyGroups() {
    return new Breakdown<>(
        groups.stream().filter(group -> group.statistics.getSampleCount() > 0).toList());
  }
}
