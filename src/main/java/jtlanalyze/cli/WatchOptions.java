package jtlanalyze.cli;

import java.util.List;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.stats.Percentile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Options for tailing an input and displaying its intervals. */
final class WatchOptions {
  static final String HEADING = "%nWatching:%n";

  static final List<Percentile> DEFAULT_PERCENTILES =
      List.of(Percentile.P99, Percentile.of("99.9"), Percentile.of("99.99"));

  enum Format {
    TEXT,
    JSON
  }

  @Option(
      names = "--interval",
      paramLabel = "TIME",
      description = "The length of an interval, by the samples' end times (default: 1s).")
  String interval = "1s";

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (default; on a terminal a live table), or json: one object per line.")
  Format format = Format.TEXT;

  @Option(names = "--no-follow", description = "Replay finished files of any format, and exit.")
  boolean noFollow;

  @Option(
      names = "--idle-timeout",
      paramLabel = "TIME",
      description = "End once nothing has been written for this long (default: never).")
  @Nullable String idleTimeout;

  @Option(
      names = "--delay",
      paramLabel = "TIME",
      description = "How long an interval waits for out-of-order rows (default: 2s).")
  String delay = "2s";

  @Option(
      names = "--run-gap",
      paramLabel = "TIME",
      description = "The idle gap that separates two runs, and is not shown (default: 5m).")
  @Nullable String runGap;

  @Option(
      names = "--no-report",
      hidden = true,
      description = "No directory is written in any case.")
  boolean noReport;

  SampleFilter createSampleFilter(LabelOptions labelOptions) {
    TimeOptions timeOptions = new TimeOptions();
    timeOptions.runGap = runGap;
    return timeOptions.createSampleFilter(labelOptions);
  }

  long parseIntervalMs() {
    return OptionConverters.parseDurationMs("--interval", interval);
  }

  long parseDelayMs() {
    return OptionConverters.parseDurationMs("--delay", delay);
  }

  long parseIdleTimeoutMs() {
    return idleTimeout == null
        ? Long.MAX_VALUE
        : OptionConverters.parseDurationMs("--idle-timeout", idleTimeout);
  }
}
