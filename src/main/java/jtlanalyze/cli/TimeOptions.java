package jtlanalyze.cli;

import java.util.Locale;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.filter.TimeBound;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Options that filter samples by time range and run. */
final class TimeOptions {
  static final String HEADING = "%nTime filters:%n";

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description =
          "Only samples that start at or after TIME: 2m after the start, -30s before the end, 14:00:30, or '2024-10-30 14:00'.")
  @Nullable String startTimeText;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      description = "Only samples that start at or before TIME.")
  @Nullable String endTimeText;

  @Option(
      names = "--run",
      paramLabel = "N|last|all",
      description = "Select one of a file's runs, or merge all into a single run.")
  @Nullable String runSelector;

  @Option(
      names = "--run-gap",
      paramLabel = "TIME",
      description = "The idle gap that separates two runs (default: 5m).")
  @Nullable String runGap;

  SampleFilter createSampleFilter(LabelOptions labelOptions) {
    long runGapMs =
        runGap == null
            ? SampleFilter.DEFAULT_RUN_GAP_MS
            : OptionConverters.parseWholeSecondsAsMs("--run-gap", runGap);
    return new SampleFilter(
        labelOptions.createLabelFilter(),
        labelOptions.parseConditions(),
        !labelOptions.noSubResults,
        parseTimeBound("--from", startTimeText),
        parseTimeBound("--to", endTimeText),
        parseRunNumber(),
        runGapMs);
  }

  private int parseRunNumber() {
    if (runSelector == null) {
      return SampleFilter.ALL_RUNS_SEPARATE;
    }
    if (runSelector.matches("[1-9]\\d{0,8}")) {
      return Integer.parseInt(runSelector);
    }
    return switch (runSelector.toLowerCase(Locale.ROOT)) {
      case "last" -> SampleFilter.LAST_RUN;
      case "all" -> SampleFilter.ALL_RUNS_MERGED;
      default ->
          throw OptionConverters.createInvalidValueException(
              "--run", runSelector, "a run's number from 1, last or all");
    };
  }

  private static @Nullable TimeBound parseTimeBound(String option, @Nullable String text) {
    TimeBound bound = text == null ? null : TimeBound.parse(text);
    if (text != null && bound == null) {
      throw OptionConverters.createInvalidValueException(
          option,
          text,
          "an offset such as 2m or -30s, a time of day such as 14:00:30, or a date and time such as '2024-10-30 14:00:00'");
    }
    return bound;
  }
}
