package jtlanalyze.input.jmeter;

import jtlanalyze.input.ReadContext;
import org.jspecify.annotations.Nullable;

/** Converts the malformed lines of a CSV file, given in file order, to a count of lost rows. */
final class MalformedRowCounter {
  private final ReadContext context;

  /** The first line of the most recent malformed row, or null if a valid row has followed it. */
  private @Nullable MalformedLine trailingLine;

  private boolean inQuotedField;

  /** The number of the most recent line with NULs, which may be reported in several parts. */
  private long nulLineNumber;

  private long nulLineCount;
  private long overwrittenBytes;

  MalformedRowCounter(ReadContext context) {
    this.context = context;
  }

  /**
   * Records the NULs before the first row, which are otherwise skipped like a title. Returns their
   * count.
   */
  long recordPreamble(CsvPreamble preamble) {
    int lineNumber = 1;
    for (int offset = 0; offset < preamble.dataOffset(); offset++) {
      byte b = preamble.prefixBytes()[offset];
      if (b == 0 && nulLineNumber != lineNumber) {
        context.recordMalformedRow(lineNumber, ReadContext.NUL_RANGE_REASON);
        nulLineNumber = lineNumber;
        nulLineCount++;
      }
      overwrittenBytes += b == 0 ? 1 : 0;
      lineNumber += b == '\n' ? 1 : 0;
    }
    return overwrittenBytes;
  }

  /** Records the lines of {@code parsedBlock}, which follows {@code lineOffset} lines. */
  void recordLines(ParsedBlock parsedBlock, long lineOffset) {
    int validRowCount = 0;
    for (MalformedLine line : parsedBlock.malformedLines) {
      if (line.precedingRowCount() > validRowCount) {
        trailingLine = null;
      }
      recordLine(line, lineOffset + line.lineIndex() + 1);
      validRowCount = line.precedingRowCount();
    }
    if (parsedBlock.rows.getRowCount() > validRowCount) {
      trailingLine = null;
    }
  }

  /** Adds {@code byteCount} bytes to the most recent malformed line, which spans blocks. */
  void extendLastLine(int byteCount) {
    overwrittenBytes += trailingLine != null && trailingLine.hasNuls() ? byteCount : 0;
  }

  /** Completes the counts of a file that has {@code totalBytes} bytes of rows. */
  void finishCounting(long totalBytes, boolean lacksFinalLineEnd) {
    context.addOverwrittenRows(overwrittenBytes, totalBytes, nulLineCount);
    if (trailingLine != null
        && !trailingLine.hasNuls()
        && (trailingLine.isTruncated() || lacksFinalLineEnd)) {
      context.markLastRowTruncated();
    }
  }

  /** The lines of one truncated multiline row count as one row. */
  private void recordLine(MalformedLine line, long lineNumber) {
    overwrittenBytes += line.overwrittenBytes();
    if (lineNumber == nulLineNumber) {
      inQuotedField = line.hasOddQuoteCount();
    } else if (trailingLine != null && inQuotedField && line.isFragment()) {
      inQuotedField = !line.hasOddQuoteCount();
    } else {
      context.recordMalformedRow(lineNumber, line.reason());
      trailingLine = line;
      inQuotedField = line.hasOddQuoteCount();
      if (line.hasNuls()) {
        nulLineNumber = lineNumber;
        nulLineCount++;
      }
    }
  }
}
