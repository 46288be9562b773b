package jtlanalyze.input.jmeter;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import jtlanalyze.input.jmeter.decoding.DecodedRows;
import jtlanalyze.model.SampleColumns;
import jtlanalyze.model.SampleField;
import org.jspecify.annotations.Nullable;

/**
 * The result of parsing a CSV block, assuming that it starts at a row boundary. Line indexes are
 * zero-based and relative to the block.
 */
final class ParsedBlock {

  final CsvSchema initialSchema;
  final DecodedRows rows;
  final List<MalformedLine> malformedLines = new ArrayList<>();

  /** The columns present in every row of the block. */
  final Set<SampleField> columns = EnumSet.allOf(SampleField.class);

  /** The schemas of the headers in the block. */
  final List<CsvSchema> headerSchemas = new ArrayList<>();

  CsvSchema finalSchema;

  /** Whether more rows follow; see {@link CsvBlockParser#resumeParsing}. */
  boolean isPaused;

  /** The offset of the incomplete last row, or the block length if there is none. */
  int consumedBytes;

  int lineCount;

  /** Whether the block ends inside a line that is being skipped. */
  boolean endsInSkippedLine;

  /** The error that stops reading after {@link #lineCount} lines, or null. */
  @Nullable String fatalErrorMessage;

  ParsedBlock(CsvSchema schema, SampleColumns sampleColumns) {
    initialSchema = schema;
    finalSchema = schema;
    rows = new DecodedRows(sampleColumns);
  }
}
