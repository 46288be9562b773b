package jtlanalyze.input.jmeter;

import jtlanalyze.input.ReadContext;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.csv.ByteBlock;

/**
 * Merges parsed blocks in file order. Each block is parsed speculatively, assuming that it starts
 * at a row boundary and uses the current {@code schema}. If either assumption is false the block is
 * reparsed, so the result is independent of the block boundaries.
 */
final class CsvBlockMerger {
  private final ReadContext context;
  private final int blockBytes;
  private final MalformedRowCounter malformedRowCounter;

  /** The bytes of a row that continues beyond the blocks merged up to now. */
  private final ByteBlock incompleteRow = new ByteBlock();

  private volatile CsvSchema schema;
  private long lineCount;
  private int reparseThresholdBytes;
  private boolean inSkippedLine;

  private long totalBytes;

  CsvBlockMerger(CsvPreamble preamble, ReadOptions options, ReadContext context) {
    this.context = context;
    blockBytes = options.blockBytes();
    schema = preamble.schema();
    lineCount = preamble.lineCount();
    malformedRowCounter = new MalformedRowCounter(context);
    totalBytes = malformedRowCounter.recordPreamble(preamble);
    context.addColumnNames(schema.getColumnNames());
  }

  /** Returns the schema with which to parse the next block speculatively. Thread-safe. */
  CsvSchema getSchema() {
    return schema;
  }

  void mergeBlock(ByteBlock block, ParsedBlock speculativeResult, CsvBlockParser parser) {
    totalBytes += block.length;
    if (incompleteRow.length == 0
        && !inSkippedLine
        && speculativeResult.initialSchema.isEquivalentTo(schema)) {
      commitBlock(speculativeResult, block, parser);
    } else {
      int skippedBytes = inSkippedLine ? skipToNextLine(block) : 0;
      malformedRowCounter.extendLastLine(skippedBytes);
      incompleteRow.append(block.bytes, skippedBytes, block.length);
      incompleteRow.isLast = block.isLast;
      incompleteRow.lineEndAppended = block.lineEndAppended;
      if (!inSkippedLine && (block.isLast || incompleteRow.length >= reparseThresholdBytes)) {
        commitBlock(parser.parseBlock(incompleteRow, schema), incompleteRow, parser);
      }
    }
    if (block.isLast) {
      malformedRowCounter.finishCounting(totalBytes, block.lineEndAppended);
    }
  }

  private void commitBlock(ParsedBlock firstPart, ByteBlock sourceBlock, CsvBlockParser parser) {
    ParsedBlock parsedBlock = firstPart;
    commitRows(parsedBlock);
    while (parsedBlock.isPaused) {
      parsedBlock = parser.resumeParsing();
      commitRows(parsedBlock);
    }
    schema = parsedBlock.finalSchema;
    inSkippedLine = parsedBlock.endsInSkippedLine;
    int sourceLength = sourceBlock.length;
    incompleteRow.length = 0;
    incompleteRow.append(sourceBlock.bytes, parsedBlock.consumedBytes, sourceLength);
    // Reparsing a row longer than blockBytes only after it doubles keeps the total cost linear.
    reparseThresholdBytes =
        incompleteRow.length > blockBytes
            ? Math.min(2 * incompleteRow.length, ReadOptions.MAX_ROW_BYTES + 1)
            : 0;
  }

  private void commitRows(ParsedBlock parsedBlock) {
    context.retainColumns(parsedBlock.columns);
    parsedBlock.headerSchemas.forEach(header -> context.addColumnNames(header.getColumnNames()));
    parsedBlock.rows.emitRows(context, lineCount);
    malformedRowCounter.recordLines(parsedBlock, lineCount);
    lineCount += parsedBlock.lineCount;
    if (parsedBlock.fatalErrorMessage != null) {
      throw context.createLineException(lineCount + 1, parsedBlock.fatalErrorMessage);
    }
  }

  /** Returns the offset after the first line terminator in {@code block}, or its length if none. */
  private int skipToNextLine(ByteBlock block) {
    for (int offset = 0; offset < block.length; offset++) {
      if (ByteBlock.isLineEnd(block.bytes[offset])) {
        inSkippedLine = false;
        lineCount++;
        boolean isCrlf =
            block.bytes[offset] == '\r'
                && offset + 1 < block.length
                && block.bytes[offset + 1] == '\n';
        return offset + (isCrlf ? 2 : 1);
      }
    }
    return block.length;
  }
}
