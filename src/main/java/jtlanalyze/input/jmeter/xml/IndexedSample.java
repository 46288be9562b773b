package jtlanalyze.input.jmeter.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import jtlanalyze.input.csv.ByteSlice;
import jtlanalyze.input.jmeter.decoding.SampleFieldAccessor;
import jtlanalyze.model.SampleField;

/**
 * The fields of an open sample element, as ranges of a block. Reused for each sample at a depth.
 */
final class IndexedSample implements SampleFieldAccessor {
  final int[] startOffsets = new int[AttributeLayout.MAX_COLUMN_COUNT];
  final int[] endOffsets = new int[AttributeLayout.MAX_COLUMN_COUNT];
  AttributeLayout layout = new AttributeLayout(List.of());
  int lineNumber;

  private final XmlTokenizer tokenizer;
  private final ByteSlice slice = new ByteSlice();

  IndexedSample(XmlTokenizer tokenizer) {
    this.tokenizer = tokenizer;
  }

  void setField(int columnIndex, int startOffset, int endOffset) {
    startOffsets[columnIndex] = startOffset;
    endOffsets[columnIndex] = endOffset;
  }

  /** Like {@link XmlSample#setIfEmpty}. */
  void setIfBlank(int columnIndex, int startOffset, int endOffset) {
    if (isBlank(startOffsets[columnIndex], endOffsets[columnIndex])) {
      setField(columnIndex, startOffset, endOffset);
    }
  }

  /** Like {@link String#isBlank}, for a range of the block. */
  boolean isBlank(int startOffset, int endOffset) {
    byte[] bytes = tokenizer.getBytes();
    return startOffset == endOffset
        || (bytes[startOffset] <= ' '
            && new String(bytes, startOffset, endOffset - startOffset, UTF_8).isBlank());
  }

  @Override
  public boolean hasField(SampleField column) {
    return layout.getColumnIndex(column) >= 0;
  }

  @Override
  public ByteSlice getField(SampleField column) {
    return getColumnValue(layout.getColumnIndex(column));
  }

  @Override
  public List<String> getVariableNames() {
    return layout.getVariableNames();
  }

  @Override
  public ByteSlice getVariable(int variableIndex) {
    return getColumnValue(layout.getVariableColumnIndex(variableIndex));
  }

  private ByteSlice getColumnValue(int columnIndex) {
    return columnIndex < 0
        ? slice.set(tokenizer.getBytes(), 0, 0)
        : slice.set(tokenizer.getBytes(), startOffsets[columnIndex], endOffsets[columnIndex]);
  }
}
