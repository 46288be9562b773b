package jtlanalyze.output.document;

import java.util.List;
import jtlanalyze.model.EvaluationStatus;

/**
 * Writes the elements of a human-readable report. String arguments are plain text, which the
 * implementation escapes.
 */
public interface DocumentWriter {
  void writeTitle(String text, List<String> metadata);

  /** Writes {@code headline} with the format's strongest emphasis for {@code status}. */
  void writeStatus(EvaluationStatus status, String headline);

  /** Writes a section heading. {@code subtitle} may be empty. */
  void writeHeading(String text, String subtitle);

  /** Writes a note, or nothing if {@code text} is empty. */
  void writeNote(String text);

  void writeBulletList(List<String> items);

  /** Writes {@code table}, its omitted row count if nonzero, and a legend for its markers. */
  void writeTable(Table table);

  /**
   * Writes a table whose rows depend on the preceding ones, and so cannot be sorted or filtered.
   */
  default void writeTreeTable(Table table) {
    writeTable(table);
  }

  /** Writes a table of checks, in which a row without a severity is a passed check. */
  default void writeCheckTable(Table table) {
    writeTable(table);
  }

  /** Writes {@code items} as a list. A format with charts also links them to their evidence. */
  default void writeFindings(List<FindingItem> items) {
    writeBulletList(items.stream().map(FindingItem::text).toList());
  }

  /**
   * Returns this format's row limit for a table limited to {@code terminalRowLimit} rows in a
   * terminal.
   */
  int getRowLimit(int terminalRowLimit);

  /** Returns the rendered document. */
  String renderText();
}
