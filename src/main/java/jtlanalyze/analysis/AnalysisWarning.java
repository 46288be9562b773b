package jtlanalyze.analysis;

import static java.util.stream.Collectors.joining;

import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.TimeRange;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;
import jtlanalyze.text.TimeFormatter;

/** A property of the samples that limits the validity of some metrics. */
public sealed interface AnalysisWarning extends Diagnostic {
  /** The input lacks {@code column}, on which the main tables depend. */
  record MissingColumn(SampleField column) implements AnalysisWarning {
    @Override
    public String formatMessage() {
      return "No "
          + column
          + " column, so "
          + switch (column) {
            case SUCCESS -> "failures are unknown.";
            case TIME_STAMP -> "rates and time charts cover only samples that have a timestamp.";
            case LABEL -> "all samples have the same label.";
            default -> "any transactions count as requests.";
          };
    }
  }

  /** The input lacks {@code columns}, on which some metrics and charts depend. */
  record MissingOptionalColumns(List<SampleField> columns) implements AnalysisWarning {
    @Override
    public String formatMessage() {
      return "Metrics and charts that need these missing columns are omitted: "
          + columns.stream().map(SampleField::toString).collect(joining(", "))
          + ".";
    }
  }

  /** {@code sampleCount} samples have no valid timestamp. */
  record MissingTimestamps(long sampleCount, boolean affectsAllSamples) implements AnalysisWarning {
    @Override
    public String formatMessage() {
      return "No usable timestamp on "
          + NumberFormatter.formatCount(sampleCount, "sample")
          + ": counted, but omitted from rates and time charts."
          + (affectsAllSamples ? " If they are dates, specify --timestamp-format." : "");
    }
  }

  /** Replacing IDs would merge {@code labelCount} labels into {@code groupCount}. */
  record LabelsWithIds(int labelCount, int groupCount, String exampleGroup)
      implements AnalysisWarning {
    @Override
    public String formatMessage() {
      return "Many labels differ only in an ID. --group auto merges the "
          + NumberFormatter.formatCount(labelCount, "label")
          + " into "
          + NumberFormatter.formatInteger(groupCount)
          + ", such as "
          + TextSanitizer.quoteValue(exampleGroup)
          + ".";
    }
  }

  /** The metrics cover {@code runCount} runs. */
  record SeveralRuns(int runCount) implements AnalysisWarning {
    @Override
    public String formatMessage() {
      return "These are "
          + NumberFormatter.formatInteger(runCount)
          + " separate runs, shown together without the gaps between them."
          + " Select one with --run N or --run last, or join them with --run all.";
    }
  }

  /** Time ranges within a run in which no sample was in flight. */
  record IdleGaps(List<TimeRange> gaps, ZoneId zone) implements AnalysisWarning {
    private static final int MAX_LISTED_GAPS = 3;

    @Override
    public String formatMessage() {
      String longestGapsText =
          gaps.stream()
              .sorted(Comparator.comparingLong(TimeRange::getDurationMs).reversed())
              .limit(MAX_LISTED_GAPS)
              .map(
                  gap ->
                      "for "
                          + TimeFormatter.formatDuration(gap.getDurationMs())
                          + " from "
                          + TimeFormatter.formatDateTime(gap.startMs(), zone))
              .collect(joining(", "));
      int omittedGapCount = gaps.size() - MAX_LISTED_GAPS;
      return "No sample was in flight "
          + longestGapsText
          + (omittedGapCount > 0
              ? " and " + NumberFormatter.formatCount(omittedGapCount, "more time")
              : "")
          + ".";
    }
  }
}
