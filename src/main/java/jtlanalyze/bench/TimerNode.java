package jtlanalyze.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import jtlanalyze.stats.LogLinearHistogram;
import jtlanalyze.stats.Percentile;

/** A node of the section tree, with a histogram of the section's execution durations. */
final class TimerNode {
  private static final double NANOS_PER_MICRO = 1000;

  private final String name;
  private final int depth;
  private final LogLinearHistogram durationHistogram = new LogLinearHistogram();
  private final Map<String, TimerNode> childrenByName = new ConcurrentHashMap<>();
  private final List<TimerNode> childrenInOrder = new ArrayList<>();

  TimerNode(String name, int depth) {
    this.name = name;
    this.depth = depth;
  }

  String getName() {
    return name;
  }

  int getDepth() {
    return depth;
  }

  TimerNode getOrCreateChild(String childName) {
    TimerNode child = childrenByName.get(childName);
    return child != null ? child : addChild(childName);
  }

  synchronized void recordDuration(long durationNanos) {
    durationHistogram.add(durationNanos);
  }

  /** Returns the timings of all descendants in pre-order. {@code path} is this node's path. */
  List<Timing> collectDescendantTimings(List<String> path) {
    List<Timing> timings = new ArrayList<>();
    for (TimerNode child : getChildren()) {
      List<String> childPath = Stream.concat(path.stream(), Stream.of(child.name)).toList();
      timings.add(child.createTiming(childPath));
      timings.addAll(child.collectDescendantTimings(childPath));
    }
    return timings;
  }

  private synchronized TimerNode addChild(String childName) {
    TimerNode child = childrenByName.get(childName);
    if (child == null) {
      child = new TimerNode(childName, depth + 1);
      childrenByName.put(childName, child);
      childrenInOrder.add(child);
    }
    return child;
  }

  private synchronized List<TimerNode> getChildren() {
    return List.copyOf(childrenInOrder);
  }

  private synchronized Timing createTiming(List<String> path) {
    return new Timing(
        path,
        durationHistogram.getCount(),
        (double) durationHistogram.getSum() / NANOS_PER_MICRO,
        durationHistogram.getMean() / NANOS_PER_MICRO,
        durationHistogram.getValueAtPercentile(Percentile.P50) / NANOS_PER_MICRO,
        durationHistogram.getValueAtPercentile(Percentile.P90) / NANOS_PER_MICRO,
        durationHistogram.getValueAtPercentile(Percentile.P99) / NANOS_PER_MICRO,
        durationHistogram.getMax() / NANOS_PER_MICRO);
  }
}
