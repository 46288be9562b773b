package jtlanalyze.input.jmeter;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jtlanalyze.input.ReadContext;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.csv.ByteBlock;
import jtlanalyze.input.csv.ByteSlice;
import jtlanalyze.input.csv.CsvRowScanner;
import jtlanalyze.input.csv.FieldIndexer;
import jtlanalyze.input.csv.InvalidFieldException;
import jtlanalyze.input.jmeter.decoding.SampleDecoder;
import jtlanalyze.input.jmeter.decoding.SampleFieldAccessor;
import jtlanalyze.model.SampleColumns;
import jtlanalyze.model.SampleField;
import jtlanalyze.text.NumberFormatter;

/**
 * Parses CSV blocks into samples, skipping malformed rows and switching schema at each header. Not
 * thread-safe.
 */
final class CsvBlockParser implements SampleFieldAccessor {
  /** A longer block is parsed in parts, which bounds the memory for its samples and errors. */
  private static final int MAX_PART_BYTES = 2 * ReadOptions.DEFAULT_BLOCK_BYTES;

  /**
   * The fast path indexes at most this many bytes at a time, so that they stay in the CPU cache.
   */
  private static final int MAX_WINDOW_BYTES = 16 * 1024;

  private static final String ROW_TOO_LONG_REASON =
      "a row of over 16 MiB, or a quote that is never closed";
  private static final String INVALID_QUOTE_REASON = "an unclosed or unexpected quote";

  private final CsvPrefixValues prefixValues;
  private final SampleDecoder decoder;
  private final FieldIndexer indexer = new FieldIndexer();
  private final SampleColumns sampleColumns = new SampleColumns();
  private final ByteSlice lineSlice = new ByteSlice();

  /** The reasons for each unexpected field count, shared by all lines that have it. */
  private final Map<Integer, String> fieldCountReasons = new HashMap<>();

  private CsvSchema schema;
  private CsvRowScanner scanner;
  private CsvRowInspector inspector;
  private ByteBlock block = new ByteBlock();
  private int rowCountBeforeSchema;

  /** Shrinks after a row that the fast path rejects, which bounds the work that is discarded. */
  private int windowBytes = MAX_WINDOW_BYTES;

  CsvBlockParser(CsvPreamble preamble, CsvPrefixValues prefixValues, ReadOptions options) {
    this.prefixValues = prefixValues;
    decoder = new SampleDecoder(preamble.timestampFormat(), prefixValues, options);
    schema = preamble.schema();
    scanner = new CsvRowScanner(schema.getDelimiter());
    inspector = new CsvRowInspector(schema, scanner);
  }

  /** Parses {@code newBlock}. An incomplete final row is consumed only in the file's last block. */
  ParsedBlock parseBlock(ByteBlock newBlock, CsvSchema initialSchema) {
    block = newBlock;
    switchSchema(initialSchema, 0, 0);
    return resumeParsing();
  }

  /** Parses the next part of the current block, after a result that is paused. */
  ParsedBlock resumeParsing() {
    rowCountBeforeSchema = 0;
    scanner.resetLineCount();
    int partLength = Math.min(MAX_PART_BYTES, block.length - scanner.getPosition());
    int partEndOffset = scanner.getPosition() + partLength;
    ParsedBlock parsedBlock = new ParsedBlock(schema, sampleColumns);
    boolean shouldContinue = true;
    int slowPathEndOffset = 0;
    while (shouldContinue && scanner.getPosition() < partEndOffset) {
      if (scanner.getPosition() >= slowPathEndOffset) {
        slowPathEndOffset = parseRegularRows(parsedBlock);
      } else {
        int rowCount = parsedBlock.rows.getRowCount();
        shouldContinue = parseRow(parsedBlock);
        if (parsedBlock.rows.getRowCount() == rowCount) {
          // Malformed rows occur in runs, so the fast path resumes only after a valid row.
          slowPathEndOffset = Math.max(slowPathEndOffset, scanner.getPosition() + 1);
        }
        windowBytes = 4 * Math.max(1, Math.min(MAX_WINDOW_BYTES / 4, scanner.getScannedLength()));
      }
    }
    parsedBlock.isPaused = shouldContinue && scanner.hasNext();
    parsedBlock.consumedBytes =
        shouldContinue ? scanner.getPosition() : scanner.getRowStartOffset();
    parsedBlock.lineCount = shouldContinue ? scanner.getLineCount() : scanner.getRowLineIndex();
    recordSchemaColumns(parsedBlock);
    parsedBlock.finalSchema = schema;
    return parsedBlock;
  }

  @Override
  public boolean hasField(SampleField column) {
    return schema.hasColumn(column);
  }

  @Override
  public ByteSlice getField(SampleField column) {
    return scanner.getField(schema.getColumnIndex(column));
  }

  @Override
  public List<String> getVariableNames() {
    return schema.getVariableNames();
  }

  @Override
  public ByteSlice getVariable(int variableIndex) {
    return scanner.getField(schema.getVariableColumnIndex(variableIndex));
  }

  /**
   * The fast path: decodes the regular rows at the scanner's position. Returns the offset before
   * which the remaining rows need {@link #parseRow}.
   */
  private int parseRegularRows(ParsedBlock parsedBlock) {
    int startOffset = scanner.getPosition();
    // A row whose terminator was appended may be truncated, which only parseRow checks.
    int windowEndOffset =
        Math.min(startOffset + windowBytes, block.length - (block.lineEndAppended ? 1 : 0));
    boolean isRegular =
        indexer.indexRows(
            lineSlice.set(block.bytes, startOffset, windowEndOffset),
            scanner.getLineCount(),
            schema.getDelimiter(),
            schema.getColumnCount(),
            schema.getColumnIndex(SampleField.SUCCESS));
    int endOffset = startOffset + indexer.getConsumedBytes();
    try {
      decoder.decodeRows(schema.createFieldRows(indexer.getTable()), parsedBlock.rows);
    } catch (InvalidFieldException e) {
      return endOffset;
    }
    scanner.setInput(block.bytes, endOffset, block.length, indexer.getLineCount());
    windowBytes = Math.min(MAX_WINDOW_BYTES, 2 * windowBytes);
    return isRegular && endOffset > startOffset ? endOffset : endOffset + 1;
  }

  /** Returns false if the row is incomplete or has a fatal error. */
  private boolean parseRow(ParsedBlock parsedBlock) {
    if (scanner.skipNuls()) {
      recordMalformedLine(parsedBlock, ReadContext.NUL_RANGE_REASON, false);
      return true;
    }
    CsvRowScanner.ScanResult scanResult = scanner.scanNextRow();
    boolean isTooLong = scanner.getScannedLength() > ReadOptions.MAX_ROW_BYTES;
    boolean isCompleteRow = scanResult == CsvRowScanner.ScanResult.ROW && !isTooLong;
    if (isCompleteRow && scanner.getFieldCount() > schema.getColumnCount()) {
      inspector.joinUnquotedFailureMessage();
    }
    if (!isCompleteRow || !inspector.hasExpectedFieldCount(scanner)) {
      // A malformed row is also classified only after its line is complete.
      boolean isLineIncomplete =
          !ByteBlock.isLineEnd(block.bytes[block.length - 1])
              && block.length <= ReadOptions.MAX_ROW_BYTES;
      if ((scanResult == CsvRowScanner.ScanResult.INCOMPLETE || isLineIncomplete)
          && !block.isLast
          && !isTooLong) {
        return false;
      }
      skipStructurallyInvalidRow(parsedBlock, scanResult, isTooLong);
    } else if (scanner.hasNul() && inspector.hasOverwrittenBytes()) {
      skipFirstLine(parsedBlock, ReadContext.NUL_RANGE_REASON, false);
    } else if (scanner.getMultilineFieldCount() > 0 && inspector.hasJoinedRows()) {
      skipFirstLine(parsedBlock, INVALID_QUOTE_REASON, false);
    } else if (block.lineEndAppended
        && !scanner.hasNext()
        && !scanner.isBlank()
        && inspector.isLastFieldTruncated(prefixValues)) {
      skipFirstLine(parsedBlock, "the last field is truncated", true);
    } else {
      return decodeRow(parsedBlock);
    }
    return true;
  }

  private boolean decodeRow(ParsedBlock parsedBlock) {
    try {
      decoder.decodeRow(
          this, SampleDecoder.detectRole(this), scanner.getRowLineIndex() + 1L, parsedBlock.rows);
    } catch (InvalidFieldException e) {
      if (e.isFatal()) {
        parsedBlock.fatalErrorMessage = e.getReason();
        return false;
      }
      if (!scanner.isBlank() || scanner.hasNul()) {
        skipFirstLine(parsedBlock, e.getReason(), false);
      }
    }
    return true;
  }

  private void skipStructurallyInvalidRow(
      ParsedBlock parsedBlock, CsvRowScanner.ScanResult scanResult, boolean isTooLong) {
    if (isTooLong) {
      skipFirstLine(parsedBlock, ROW_TOO_LONG_REASON, false);
    } else if (scanResult != CsvRowScanner.ScanResult.ROW) {
      skipFirstLine(
          parsedBlock, INVALID_QUOTE_REASON, scanResult == CsvRowScanner.ScanResult.INCOMPLETE);
    } else if (!scanner.isBlank() || scanner.hasNul()) {
      int fieldCount = scanner.getFieldCount();
      String reason =
          scanner.getMultilineFieldCount() > 0
              ? INVALID_QUOTE_REASON
              : fieldCountReasons.computeIfAbsent(
                  fieldCount,
                  actualCount ->
                      NumberFormatter.formatCount(actualCount, "field")
                          + ", not "
                          + schema.getColumnCount());
      skipFirstLine(parsedBlock, reason, fieldCount < schema.getColumnCount());
    }
  }

  /**
   * Skips only the row's first line, because an unmatched quote also consumes the valid rows after
   * it. Switches schema if that line is a header; otherwise records it as malformed.
   */
  private void skipFirstLine(ParsedBlock parsedBlock, String reason, boolean isTruncated) {
    parsedBlock.endsInSkippedLine = !scanner.rewindToSecondLine();
    CsvSchema headerSchema =
        scanner.hasNul()
            ? null
            : CsvSchema.parseHeader(
                block.bytes, scanner.getRowStartOffset(), scanner.getPosition());
    if (headerSchema == null
        || (!headerSchema.isEquivalentTo(schema) && headerSchema.getColumns().size() <= 1)) {
      recordMalformedLine(parsedBlock, reason, isTruncated);
    } else if (!headerSchema.isEquivalentTo(schema)) {
      recordSchemaColumns(parsedBlock);
      parsedBlock.headerSchemas.add(headerSchema);
      switchSchema(headerSchema, scanner.getPosition(), scanner.getLineCount());
    }
  }

  private void recordMalformedLine(ParsedBlock parsedBlock, String reason, boolean isTruncated) {
    parsedBlock.malformedLines.add(
        MalformedLine.of(
            lineSlice.set(block.bytes, scanner.getRowStartOffset(), scanner.getPosition()),
            schema,
            scanner.getRowLineIndex(),
            parsedBlock.rows.getRowCount(),
            reason,
            isTruncated));
  }

  private void recordSchemaColumns(ParsedBlock parsedBlock) {
    if (parsedBlock.rows.getSampleRowCount() > rowCountBeforeSchema) {
      parsedBlock.columns.retainAll(SampleDecoder.addDerivedColumns(schema.getColumns()));
    }
    rowCountBeforeSchema = parsedBlock.rows.getSampleRowCount();
  }

  private void switchSchema(CsvSchema newSchema, int startOffset, int lineIndex) {
    if (!newSchema.isEquivalentTo(schema)) {
      schema = newSchema;
      if (scanner.getDelimiter() != schema.getDelimiter()) {
        scanner = new CsvRowScanner(schema.getDelimiter());
      }
      inspector = new CsvRowInspector(schema, scanner);
      fieldCountReasons.clear();
    }
    scanner.setInput(block.bytes, startOffset, block.length, lineIndex);
  }
}
