package jtlanalyze.service;

import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.text.TimeFormatter;

/** An event of a watched test, other than a completed interval. */
public sealed interface WatchEvent extends Diagnostic {
  /** The empty intervals of an idle gap of {@code durationMs} were not emitted. */
  record IdleGapSkipped(long durationMs) implements WatchEvent {
    @Override
    public String formatMessage() {
      return "No sample ended for "
          + TimeFormatter.formatDuration(durationMs)
          + "; the empty intervals of this idle gap are omitted.";
    }
  }

  /** The file is read again from its start, because it was "truncated" or "replaced". */
  record InputRestarted(String inputName, String reason) implements WatchEvent {
    @Override
    public String formatMessage() {
      return inputName + " was " + reason + "; restarting from its first row.";
    }
  }

  /** One of several files was "truncated" or "replaced", and the test continues in the new one. */
  record InputReopened(String inputName, String reason) implements WatchEvent {
    @Override
    public String formatMessage() {
      return inputName + " was " + reason + "; continuing with its new rows.";
    }
  }

  /** The first malformed rows were skipped. */
  record RowsSkipped(ReadSummary.SkippedRows rows) implements WatchEvent {
    @Override
    public String formatMessage() {
      return rows.formatMessage() + " Any more are counted at the end.";
    }
  }
}
