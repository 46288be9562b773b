package jtlanalyze.input.jmeter.decoding;

import java.util.Arrays;
import jtlanalyze.input.csv.ByteSlice;
import jtlanalyze.input.csv.DigitColumnParser;
import jtlanalyze.input.csv.InvalidFieldException;
import jtlanalyze.input.csv.LenientIntegerParser;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleColumns;
import jtlanalyze.model.SampleField;

/** Decodes the numeric columns of rows whose roles are known. Not thread-safe. */
final class NumberColumnDecoder {
  private final DigitColumnParser digitParser = new DigitColumnParser();
  private final TimestampParser timestampParser;
  private final DurationParser durationParser;
  private final boolean timestampIsEnd;

  NumberColumnDecoder(
      TimestampParser timestampParser, PrefixValues prefixValues, boolean timestampIsEnd) {
    this.timestampParser = timestampParser;
    this.timestampIsEnd = timestampIsEnd;
    durationParser = new DurationParser(prefixValues);
  }

  /** Returns a count of one row, or 0 if the field is missing or negative. */
  static int decodeCount(SampleFieldAccessor fields, SampleField column) {
    long value = fields.parseDigits(column);
    return (int)
        Math.min(
            Integer.MAX_VALUE,
            value >= 0 ? value : parseOptionalInteger(fields.getField(column), column));
  }

  /** Decodes rows that each represent {@code sampleCount} samples. */
  void decodeColumns(RowRange rows, int sampleCount) {
    SampleColumns target = rows.target();
    decodeTimestamps(rows, target.endMs);
    decodeElapsedMs(rows, sampleCount, target.elapsedMs);
    decodeOptionalColumn(rows, SampleField.BYTES, target.receivedBytes);
    decodeOptionalColumn(rows, SampleField.SENT_BYTES, target.sentBytes);
    decodeIntColumn(rows, SampleField.GROUP_THREADS, 1, target.groupThreadCounts);
    decodeIntColumn(rows, SampleField.ALL_THREADS, 1, target.totalThreadCounts);
    decodeIntColumn(rows, SampleField.LATENCY, sampleCount, target.latencyMs);
    decodeIntColumn(rows, SampleField.CONNECT, sampleCount, target.connectMs);
    decodeIdleMs(rows, target.idleMs);
    // A statistical batch's timestamp is its last end time, regardless of timestampIsEnd.
    if (!timestampIsEnd && sampleCount == 1) {
      convertToEndTimes(rows, target.endMs, target.elapsedMs);
    }
  }

  private void decodeTimestamps(RowRange rows, long[] values) {
    if (timestampParser.isEpochMs()
        && rows.parseDigits(SampleField.TIME_STAMP, digitParser, values) >= 0) {
      timestampParser.replaceImplausibleTimestamps(values, rows.fromRow(), rows.toRow());
      return;
    }
    for (int i = rows.fromRow(), toRow = rows.toRow(); i < toRow; i++) {
      values[i] = timestampParser.parseEpochMs(rows.selectRow(i));
    }
  }

  private static void convertToEndTimes(RowRange rows, long[] timestamps, long[] elapsedMs) {
    for (int i = rows.fromRow(), toRow = rows.toRow(); i < toRow; i++) {
      if (timestamps[i] != Sample.NO_TIMESTAMP) {
        timestamps[i] += elapsedMs[i];
      }
    }
  }

  private void decodeElapsedMs(RowRange rows, int sampleCount, long[] values) {
    if (isNonNegativeInt(rows.parseDigits(SampleField.ELAPSED, digitParser, values))
        && sampleCount == 1) {
      return;
    }
    for (int i = rows.fromRow(); i < rows.toRow(); i++) {
      ByteSlice field = rows.selectRow(i).getField(SampleField.ELAPSED);
      long totalMs =
          values[i] >= 0 ? values[i] : durationParser.parseMillis(SampleField.ELAPSED, field);
      values[i] = totalMs / sampleCount;
      if (totalMs < 0 || values[i] > Integer.MAX_VALUE) {
        throw InvalidFieldException.createMalformed(
            SampleField.ELAPSED, field.decodeTextLeniently(), "between 0 and 24 days");
      }
    }
  }

  /** Only the idle time of a transaction is used, so no other can make its row malformed. */
  private void decodeIdleMs(RowRange rows, long[] values) {
    for (int i = rows.fromRow(), toRow = rows.toRow(); i < toRow; i++) {
      values[i] = 0;
      if (rows.target().getRole(i).isTransaction()) {
        ByteSlice field = rows.selectRow(i).getField(SampleField.IDLE_TIME);
        long idleMs = field.parseDigits();
        values[i] =
            Math.min(
                Integer.MAX_VALUE,
                idleMs >= 0 ? idleMs : parseOptionalMillis(field, SampleField.IDLE_TIME));
      }
    }
  }

  /** Decodes an optional column, divided by {@code divisor} and limited to the range of an int. */
  private void decodeIntColumn(RowRange rows, SampleField column, int divisor, long[] values) {
    if (!isNonNegativeInt(decodeOptionalColumn(rows, column, values)) || divisor > 1) {
      for (int i = rows.fromRow(); i < rows.toRow(); i++) {
        values[i] = Math.min(Integer.MAX_VALUE, values[i] / divisor);
      }
    }
  }

  /**
   * Decodes a missing or negative field, which some samplers use for "unknown", as 0. Returns an
   * upper bound of the values.
   */
  private long decodeOptionalColumn(RowRange rows, SampleField column, long[] values) {
    if (!rows.source().hasField(column)) {
      Arrays.fill(values, rows.fromRow(), rows.toRow(), 0);
      return 0;
    }
    long combinedBits = rows.parseDigits(column, digitParser, values);
    return combinedBits >= 0 ? combinedBits : decodeOtherNotations(rows, column, values);
  }

  private long decodeOtherNotations(RowRange rows, SampleField column, long[] values) {
    boolean isDuration = column == SampleField.LATENCY || column == SampleField.CONNECT;
    long combinedBits = 0;
    for (int i = rows.fromRow(); i < rows.toRow(); i++) {
      if (values[i] < 0) {
        ByteSlice field = rows.selectRow(i).getField(column);
        values[i] =
            isDuration ? parseOptionalMillis(field, column) : parseOptionalInteger(field, column);
      }
      combinedBits |= values[i];
    }
    return combinedBits;
  }

  private long parseOptionalMillis(ByteSlice field, SampleField column) {
    return field.isBlank() ? 0 : Math.max(0, durationParser.parseMillis(column, field));
  }

  private static long parseOptionalInteger(ByteSlice field, SampleField column) {
    return field.isBlank() ? 0 : Math.max(0, LenientIntegerParser.parseInteger(column, field));
  }

  private static boolean isNonNegativeInt(long value) {
    return value >= 0 && value <= Integer.MAX_VALUE;
  }
}
