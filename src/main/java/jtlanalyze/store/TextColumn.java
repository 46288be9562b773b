package jtlanalyze.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import jtlanalyze.model.ProjectedValues;

/**
 * A column of {@link ProjectedValues} with any number of distinct values. A row holds the address
 * of its value in a buffer that spills to disk; address 0 is the empty value. Every row's value is
 * stored, because label kinds and time filters are resolved only after reading. Not thread-safe.
 */
public final class TextColumn implements ColumnExpression {
  private static final long MEMORY_LIMIT_BYTES = 4 << 20;

  /** An address is a word offset followed by this many bits of length in bytes. */
  private static final int LENGTH_BIT_COUNT = 16;

  private final String name;
  private final int columnIndex;
  private final SpillingLongBuffer buffer = new SpillingLongBuffer(MEMORY_LIMIT_BYTES);
  private final SpillingLongBuffer.Reader reader = buffer.new Reader();

  /** Readers truncate values to 2,000 bytes, which are at most 6,000 bytes in UTF-8. */
  private final long[] scratchWords = new long[SampleTable.ROWS_PER_CHUNK];

  private final ByteBuffer scratchBytes =
      ByteBuffer.allocate(scratchWords.length * Long.BYTES).order(ByteOrder.nativeOrder());
  private final LongBuffer scratchByteWords = scratchBytes.asLongBuffer();
  private boolean isProjected;

  TextColumn(String name, int columnIndex) {
    this.name = name;
    this.columnIndex = columnIndex;
  }

  public String getName() {
    return name;
  }

  /** Returns whether any stored row has a column or sample variable with this name. */
  public boolean isProjected() {
    return isProjected;
  }

  /** Writes the address of each row's value to {@code values}. */
  @Override
  public void evaluateRows(RowChunk chunk, long[] values) {
    chunk.unpackColumn(columnIndex, values);
  }

  /** Returns the unmasked value at {@code address}. */
  public String readValue(long address) {
    int byteCount = (int) (address & ((1 << LENGTH_BIT_COUNT) - 1));
    int wordCount = computeWordCount(byteCount);
    long[] words = reader.read(address >>> LENGTH_BIT_COUNT, wordCount);
    scratchByteWords.put(0, words, 0, wordCount);
    return new String(scratchBytes.array(), 0, byteCount, UTF_8);
  }

  int getColumnIndex() {
    return columnIndex;
  }

  /** Stores this column's value in {@code values} and returns its address. */
  long appendValue(ProjectedValues values) {
    isProjected = isProjected || values.columnNames().contains(name);
    byte[] bytes = values.getValue(name).getBytes(UTF_8);
    if (bytes.length == 0) {
      return 0;
    }
    scratchBytes.put(0, bytes);
    int wordCount = computeWordCount(bytes.length);
    scratchByteWords.get(0, scratchWords, 0, wordCount);
    return (buffer.append(scratchWords, wordCount) << LENGTH_BIT_COUNT) | bytes.length;
  }

  void close() {
    buffer.close();
  }

  private static int computeWordCount(int byteCount) {
    return (byteCount + Long.BYTES - 1) / Long.BYTES;
  }
}
