package jtlanalyze.chart;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jtlanalyze.model.TimeBuckets;
import jtlanalyze.text.TimeFormatter;

/** A time axis with one unit per bucket and a small gap between runs. */
public final class TimeAxis implements Axis {
  private static final long DAY_MS = 86_400_000;

  private final TimeBuckets buckets;
  private final ZoneId zone;
  private final double[] bucketStartsMs;
  private final double[] positions;

  public TimeAxis(TimeBuckets buckets, ZoneId zone) {
    this.buckets = buckets;
    this.zone = zone;
    bucketStartsMs = new double[buckets.size()];
    Arrays.setAll(bucketStartsMs, bucketIndex -> (double) buckets.getStartMs(bucketIndex));
    positions = new double[bucketStartsMs.length];
    double gapWidth =
        Math.max(
            1,
            0.05 * bucketStartsMs.length / Math.max(1, buckets.getRuns().getTimeRanges().size()));
    for (int i = 1; i < positions.length; i++) {
      positions[i] =
          positions[i - 1]
              + 1
              + (hasGapBetween(bucketStartsMs[i - 1], bucketStartsMs[i]) ? gapWidth : 0);
    }
  }

  public TimeBuckets getBuckets() {
    return buckets;
  }

  public ZoneId getZone() {
    return zone;
  }

  /** Returns the x values: the start of each bucket in epoch milliseconds. */
  public double[] getBucketStartsMs() {
    return bucketStartsMs;
  }

  @Override
  public String title() {
    if (bucketStartsMs.length == 0) {
      return "Time";
    }
    String dateSuffix =
        isWithinOneDay()
            ? " on " + formatBucketStart(0).substring(0, 10)
            : " from " + formatBucketStart(0).substring(0, 10);
    return "Time"
        + dateSuffix
        + " ("
        + TimeFormatter.formatZoneOffset(buckets.getStartMs(0), zone)
        + "), in buckets of "
        + TimeFormatter.formatDuration(buckets.getWidthMs());
  }

  @Override
  public double computePosition(double epochMs) {
    return positions[Arrays.binarySearch(bucketStartsMs, epochMs)];
  }

  @Override
  public boolean hasGapBetween(double epochMs, double nextEpochMs) {
    return nextEpochMs - epochMs > (double) buckets.getWidthMs();
  }

  /** Returns ticks at round local times and, if the spacing allows, at the start of each run. */
  @Override
  public List<Tick> computeTicks(double lowerBound, double upperBound, int maxTickCount) {
    double minTickSpacing = (upperBound - lowerBound) / maxTickCount;
    long stepMs =
        TimeBuckets.roundUpDurationMs(
            Math.max(1, (long) Math.ceil(minTickSpacing)) * buckets.getWidthMs());
    boolean hasMultipleRuns = buckets.getRuns().getTimeRanges().size() > 1;
    List<Tick> ticks = new ArrayList<>();
    for (int i = 0; i < bucketStartsMs.length; i++) {
      long startMs = buckets.getStartMs(i);
      long alignmentOffsetMs =
          Math.floorMod(
              -(startMs
                  + zone.getRules().getOffset(Instant.ofEpochMilli(startMs)).getTotalSeconds()
                      * 1000L),
              stepMs);
      boolean isRunStart =
          hasMultipleRuns && (i == 0 || hasGapBetween(bucketStartsMs[i - 1], bucketStartsMs[i]));
      long tickOffsetMs = isRunStart ? 0 : alignmentOffsetMs;
      double position = positions[i] + (double) tickOffsetMs / (double) buckets.getWidthMs();
      boolean hasMinSpacing =
          ticks.isEmpty()
              || position - ticks.get(ticks.size() - 1).position() >= minTickSpacing * 0.95;
      if (tickOffsetMs < buckets.getWidthMs() && position <= upperBound && hasMinSpacing) {
        ticks.add(new Tick(position, formatTickLabel(startMs + tickOffsetMs, stepMs)));
      }
    }
    return ticks;
  }

  @Override
  public String formatValue(double epochMs) {
    String text = TimeFormatter.formatDateTime((long) epochMs, zone);
    return isWithinOneDay() ? text.substring(11) : text.substring(5);
  }

  private String formatTickLabel(long epochMs, long stepMs) {
    String text = TimeFormatter.formatDateTime(epochMs, zone);
    return text.substring(
        isWithinOneDay() ? 11 : 5, stepMs >= DAY_MS ? 10 : stepMs >= 60_000 ? 16 : 19);
  }

  private boolean isWithinOneDay() {
    return formatBucketStart(0)
            .regionMatches(0, formatBucketStart(bucketStartsMs.length - 1), 0, 10)
        && buckets.getWidthMs() * bucketStartsMs.length < DAY_MS;
  }

  private String formatBucketStart(int bucketIndex) {
    return TimeFormatter.formatDateTime(buckets.getStartMs(bucketIndex), zone);
  }
}
