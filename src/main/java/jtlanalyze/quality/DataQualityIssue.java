package jtlanalyze.quality;

import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.model.DataLoss;
import jtlanalyze.text.NumberFormatter;

/** A reason why results cannot be evaluated by gates or in a comparison. */
public sealed interface DataQualityIssue extends Diagnostic {
  /** Returns whether a {@link MalformedRowLimit} can accept this issue. */
  default boolean isMalformedRowIssue() {
    return false;
  }

  /** {@code sourceName} contains several runs, and none is selected. */
  record MultipleRuns(String sourceName, int runCount) implements DataQualityIssue {
    @Override
    public String formatMessage() {
      return sourceName
          + " contains "
          + NumberFormatter.formatCount(runCount, "run")
          + ". Select one with --run N or --run last, or specify --run all.";
    }
  }

  /** {@code fileName} has skipped rows. {@code requiredLimit} covers those of all files. */
  record MalformedRows(String fileName, long rowCount, long requiredLimit)
      implements DataQualityIssue {
    @Override
    public boolean isMalformedRowIssue() {
      return true;
    }

    @Override
    public String formatMessage() {
      return fileName
          + " has "
          + NumberFormatter.formatCount(rowCount, "malformed or truncated row")
          + ". To evaluate the rest, specify --max-skipped "
          + requiredLimit
          + ".";
    }
  }

  /** A part of unknown size is missing. {@code requiredLimit} applies to a truncated input. */
  record MissingData(DataLoss dataLoss, long requiredLimit) implements DataQualityIssue {
    @Override
    public boolean isMalformedRowIssue() {
      return dataLoss.type() == DataLoss.Type.TRUNCATED;
    }

    @Override
    public String formatMessage() {
      return dataLoss.formatMessage()
          + (isMalformedRowIssue()
              ? " To evaluate the rest, specify --max-skipped " + requiredLimit + "."
              : " Repair it, or name only the inputs that can be read.");
    }
  }

  /** A file has no samples, as when a load generator did not start. */
  record EmptyInput(String fileName) implements DataQualityIssue {
    @Override
    public String formatMessage() {
      return fileName + " has no samples. If that is expected, name only the other files.";
    }
  }

  /** A time filter omits {@code sampleCount} failed samples that have no timestamp. */
  record UnpositionedFailures(long sampleCount) implements DataQualityIssue {
    @Override
    public String formatMessage() {
      return "No usable timestamp on "
          + NumberFormatter.formatCount(sampleCount, "failed sample")
          + ": --from, --to and --run cannot select or exclude such a sample."
          + " Omit these options, or exclude it with --where 'timeStamp!=0?'.";
    }
  }
}
