package jtlanalyze.input.jmeter.decoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.carrotsearch.hppc.IntArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.csv.ByteSlice;
import jtlanalyze.input.csv.ByteSliceCache;
import jtlanalyze.input.csv.InvalidFieldException;
import jtlanalyze.model.SampleColumns;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.SampleRole;
import org.jspecify.annotations.Nullable;

/**
 * Decodes CSV or XML fields into samples. Performance-critical: each column has a small loop of its
 * own, which the JIT compiles early. Not thread-safe.
 */
public final class SampleDecoder {
  /** Messages are truncated to this length, because they can contain an entire response body. */
  public static final int MAX_MESSAGE_BYTES = 2000;

  private static final byte[] TRANSACTION_PREFIX =
      "Number of samples in transaction".getBytes(UTF_8);
  private static final byte[] EMPTY_TRANSACTION_PREFIX =
      "Number of samples in transaction : 0".getBytes(UTF_8);
  private static final long TRUE_WORD = ByteSlice.readPartialWord("true".getBytes(UTF_8), 0, 4);

  private final NumberColumnDecoder numberDecoder;
  private final TextColumnDecoder textDecoder = new TextColumnDecoder();
  private final ServerReadingDecoder readingDecoder;
  private final ColumnProjector projector;
  private final ByteSliceCache<Boolean> successCache =
      new ByteSliceCache<>(SampleDecoder::parseSuccess);
  private final FieldRows singleRow = new FieldRows();

  /** The indexes of the failed rows of the current {@link RowRange}. */
  private final IntArrayList failedRows = new IntArrayList();

  public SampleDecoder(
      TimestampFormat timestampFormat, PrefixValues prefixValues, ReadOptions options) {
    TimestampParser timestampParser = new TimestampParser(timestampFormat, options.zone());
    numberDecoder =
        new NumberColumnDecoder(timestampParser, prefixValues, options.timestampIsEnd());
    readingDecoder = new ServerReadingDecoder(timestampParser, prefixValues);
    projector = new ColumnProjector(options.projectedColumns(), options.verbatim(), prefixValues);
  }

  /** Returns the role of a CSV row, or of an XML sample without considering its nesting. */
  public static SampleRole detectRole(SampleFieldAccessor fields) {
    ByteSlice message = fields.getField(SampleField.RESPONSE_MESSAGE);
    if (message.startsWith(TRANSACTION_PREFIX)) {
      return message.startsWith(EMPTY_TRANSACTION_PREFIX)
          ? SampleRole.EMPTY_TRANSACTION
          : SampleRole.TRANSACTION;
    }
    if (!message.isBlank()
        || !fields.hasField(SampleField.RESPONSE_MESSAGE)
        || !fields.getField(SampleField.DATA_TYPE).isBlank()) {
      return SampleRole.CSV_ROW;
    }
    return fields.hasUrl() ? SampleRole.CSV_ROW : SampleRole.CSV_ROW_WITHOUT_METADATA;
  }

  /** Returns {@code columns} and those derived from them: ErrorCount determines the outcome. */
  public static Set<SampleField> addDerivedColumns(Set<SampleField> columns) {
    Set<SampleField> availableColumns = EnumSet.noneOf(SampleField.class);
    availableColumns.addAll(columns);
    if (columns.contains(SampleField.ERROR_COUNT)) {
      availableColumns.add(SampleField.SUCCESS);
    }
    return availableColumns;
  }

  /**
   * Adds the sample or server reading of each row of {@code source} to {@code rows}. If any row is
   * invalid, throws {@link InvalidFieldException} and adds nothing.
   */
  public void decodeRows(FieldRows source, DecodedRows rows) {
    decodeAtomically(source, null, rows);
  }

  /** Like {@link #decodeRows}, for one row. */
  public void decodeRow(
      SampleFieldAccessor fields, SampleRole role, long lineNumber, DecodedRows rows) {
    decodeAtomically(singleRow.copyRow(fields, lineNumber), role, rows);
  }

  /** Like {@link #decodeRow}, for a row that is known to be a server reading. */
  public void decodeReading(SampleFieldAccessor fields, DecodedRows rows) {
    readingDecoder.decodeReading(fields, rows);
  }

  /** A null {@code role} is detected for each row. */
  private void decodeAtomically(FieldRows source, @Nullable SampleRole role, DecodedRows rows) {
    DecodedRows.Checkpoint checkpoint = rows.createCheckpoint();
    try {
      int rowCount = source.table.getRowCount();
      int fromRow = 0;
      // Only a row without a response code can be a server reading or a statistical batch.
      for (int i = findBlankResponseCode(source, 0);
          i < rowCount;
          i = findBlankResponseCode(source, i + 1)) {
        boolean isReading = readingDecoder.isReading(source.selectRow(i));
        int sampleCount = isReading ? 0 : decodeSampleCount(source);
        if (sampleCount != 1) {
          decodeSamples(source, fromRow, i, 1, role, rows);
          fromRow = i + 1;
          if (isReading) {
            decodeReading(source.selectRow(i), rows);
          } else {
            decodeSamples(source, i, i + 1, sampleCount, role, rows);
            splitStatisticalBatch(decodeErrorCount(source.selectRow(i), sampleCount), rows.samples);
            rows.hasStatisticalBatch = true;
          }
        }
      }
      decodeSamples(source, fromRow, rowCount, 1, role, rows);
    } catch (InvalidFieldException e) {
      rows.restoreCheckpoint(checkpoint);
      throw e;
    }
  }

  /** Returns the index of the first such row from {@code fromRow} on, or the row count. */
  private static int findBlankResponseCode(FieldRows source, int fromRow) {
    int columnIndex = source.getColumnIndex(SampleField.RESPONSE_CODE);
    int rowCount = source.table.getRowCount();
    for (int i = fromRow; i < rowCount; i++) {
      if (source.table.getField(columnIndex, i).isBlank()) {
        return i;
      }
    }
    return rowCount;
  }

  /** A JMS sampler also sets SampleCount, but on a single sample that has a response. */
  private static int decodeSampleCount(SampleFieldAccessor fields) {
    return fields.getField(SampleField.RESPONSE_MESSAGE).isBlank()
        ? Math.max(1, NumberColumnDecoder.decodeCount(fields, SampleField.SAMPLE_COUNT))
        : 1;
  }

  /** Decodes rows that each represent {@code sampleCount} samples, one column at a time. */
  private void decodeSamples(
      FieldRows source,
      int fromRow,
      int toRow,
      int sampleCount,
      @Nullable SampleRole role,
      DecodedRows rows) {
    if (fromRow == toRow) {
      return;
    }
    SampleColumns target = rows.samples;
    int firstRow = target.addRows(toRow - fromRow);
    int endRow = target.getRowCount();
    RowRange range = new RowRange(source, target, firstRow, endRow, fromRow - firstRow);
    if (role == null) {
      detectRoles(range, target.roleOrdinals);
    } else {
      Arrays.fill(target.roleOrdinals, firstRow, endRow, (byte) role.ordinal());
    }
    // Decode text last: an invalid byte in a malformed row's text must not be a fatal error.
    findFailedRows(range, sampleCount);
    numberDecoder.decodeColumns(range, sampleCount);
    textDecoder.decodeColumns(range);
    decodeErrors(range);
    projector.projectRows(range);
    Arrays.fill(target.sampleCounts, firstRow, endRow, sampleCount);
    source.table.copyLineNumbers(fromRow, toRow, target.relativeLineNumbers, firstRow);
    rows.sampleRowCount += toRow - fromRow;
  }

  private static void detectRoles(RowRange range, byte[] roleOrdinals) {
    for (int i = range.fromRow(), toRow = range.toRow(); i < toRow; i++) {
      roleOrdinals[i] = (byte) detectRole(range.selectRow(i)).ordinal();
    }
  }

  private void findFailedRows(RowRange range, int sampleCount) {
    failedRows.elementsCount = 0;
    for (int i = range.fromRow(), toRow = range.toRow(); i < toRow; i++) {
      if (decodeErrorCount(range.selectRow(i), sampleCount) > 0) {
        failedRows.add(i);
      }
    }
  }

  private void decodeErrors(RowRange range) {
    SampleColumns target = range.target();
    Arrays.fill(target.errors, range.fromRow(), range.toRow(), null);
    for (int i = 0; i < failedRows.size(); i++) {
      int rowIndex = failedRows.get(i);
      target.errors[rowIndex] =
          textDecoder.decodeError(
              range.selectRow(rowIndex), target.responseCodes.getRowValue(rowIndex));
    }
  }

  /** Splits the last row into its failures and its successes. The successes have all its bytes. */
  private static void splitStatisticalBatch(int errorCount, SampleColumns samples) {
    int failureRow = samples.getRowCount() - 1;
    if (errorCount > 0 && errorCount < samples.sampleCounts[failureRow]) {
      samples.addSample(samples.createSample(failureRow));
      samples.sampleCounts[failureRow + 1] -= errorCount;
      samples.errors[failureRow + 1] = null;
      samples.sampleCounts[failureRow] = errorCount;
      samples.receivedBytes[failureRow] = 0;
      samples.sentBytes[failureRow] = 0;
    }
  }

  /** A row has failures if either its success or its ErrorCount field reports one. */
  private int decodeErrorCount(FieldRows fields, int sampleCount) {
    boolean isSuccess =
        !fields.hasField(SampleField.SUCCESS)
            || decodeSuccess(fields.getField(SampleField.SUCCESS));
    int errorCount =
        fields.hasField(SampleField.ERROR_COUNT)
            ? Math.min(
                sampleCount, NumberColumnDecoder.decodeCount(fields, SampleField.ERROR_COUNT))
            : 0;
    return isSuccess || errorCount > 0 ? errorCount : sampleCount;
  }

  private boolean decodeSuccess(ByteSlice slice) {
    return (slice.length() == 4
            && ByteSlice.readPartialWord(slice.bytes, slice.startOffset, 4) == TRUE_WORD)
        || successCache.get(slice);
  }

  static boolean parseSuccess(ByteSlice slice) {
    String text = slice.decodeTextLeniently();
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw InvalidFieldException.createMalformed(SampleField.SUCCESS, text, "true or false");
    }
    return text.equalsIgnoreCase("true");
  }
}
