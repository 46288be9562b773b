package jtlanalyze.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtlanalyze.model.ProjectedValues;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleBatch;
import jtlanalyze.model.SampleColumns;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.SampleSink;

/**
 * Writes selected samples in JMeter's CSV syntax. Unlike {@code CsvOutput}, it neither sanitizes
 * values nor quotes them differently from JMeter. Write errors are {@link UncheckedIOException}s.
 */
public final class JtlRowWriter implements SampleSink {
  private static final int NON_DIGIT = 1;
  private static final int NON_ALPHANUMERIC = 2;
  private static final int REQUIRES_QUOTES = 4;

  /** The flags above for each unsigned byte. */
  private static final int[] BYTE_FLAGS =
      IntStream.range(0, 256)
          .map(
              b ->
                  (b >= '0' && b <= '9' ? 0 : NON_DIGIT)
                      | (b < 0x80 && Character.isLetterOrDigit(b) ? 0 : NON_ALPHANUMERIC)
                      | (",\"\n\r".indexOf(b) >= 0 ? REQUIRES_QUOTES : 0))
          .toArray();

  private final JtlSchema schema;
  private final BitSet selectedIndexes;
  private final boolean timestampIsEnd;
  private final OutputStream out;

  /** For each column, the flags that a field must lack to be copied without conversion. */
  private final int[] conversionFlags;

  private byte[] buffer = {};
  private int bufferLength;
  private int nextIndex;

  /** For {@code selectedIndexes}, see {@link RowIndexer#collectIndexes}. */
  public JtlRowWriter(
      JtlSchema schema, BitSet selectedIndexes, boolean timestampIsEnd, OutputStream out) {
    this.schema = schema;
    this.selectedIndexes = selectedIndexes;
    this.timestampIsEnd = timestampIsEnd;
    this.out = out;
    conversionFlags =
        IntStream.concat(
                schema.fields().stream().mapToInt(JtlRowWriter::getConversionFlags),
                schema.variableNames().stream().mapToInt(name -> REQUIRES_QUOTES))
            .toArray();
  }

  /** JMeter recognizes a sample variable only by the quotes around its name. */
  public void writeHeader() throws IOException {
    out.write(
        Stream.concat(
                schema.fields().stream().map(SampleField::toString),
                schema.variableNames().stream().map(JtlRowWriter::quoteValue))
            .collect(joining(",", "", "\n"))
            .getBytes(UTF_8));
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Each input row has its own ProjectedValues.
  public void accept(SampleBatch batch) {
    SampleColumns samples = batch.getColumns();
    int index = 0;
    while (index < samples.getRowCount()) {
      // A statistical batch with both outcomes is two samples that share the values of one row.
      boolean isSplit =
          index + 1 < samples.getRowCount()
              && samples.projectedValues.getRowValue(index + 1)
                  == samples.projectedValues.getRowValue(index);
      if (selectedIndexes.get(nextIndex + index)) {
        appendRow(
            samples,
            index,
            (int) (samples.sampleCounts[index] + (isSplit ? samples.sampleCounts[index + 1] : 0)));
      }
      index += isSplit ? 2 : 1;
    }
    nextIndex += samples.getRowCount();
    try {
      out.write(buffer, 0, bufferLength);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    bufferLength = 0;
  }

  private void appendRow(SampleColumns samples, int rowIndex, int sampleCount) {
    byte[] fields = samples.projectedValues.getRowValue(rowIndex).verbatimFields();
    long endMs = samples.endMs[rowIndex];
    boolean writesEnd = endMs == Sample.NO_TIMESTAMP || timestampIsEnd || sampleCount > 1;
    appendText(
        Long.toString(writesEnd ? endMs : endMs - samples.elapsedMs[rowIndex]), fields.length + 1);
    int offset = 0;
    for (int column = 1; column < conversionFlags.length; column++) {
      buffer[bufferLength++] = ',';
      int length = 0;
      int flags = 0;
      for (byte b; (b = fields[offset + length]) != ProjectedValues.FIELD_TERMINATOR; length++) {
        buffer[bufferLength + length] = b;
        flags |= BYTE_FLAGS[b & 0xFF];
      }
      if (((length == 0 ? NON_DIGIT | NON_ALPHANUMERIC : flags) & conversionFlags[column]) == 0) {
        bufferLength += length;
      } else {
        String value = new String(fields, offset, length, UTF_8);
        if (conversionFlags[column] != REQUIRES_QUOTES) {
          value =
              convertValue(
                  schema.fields().get(column), value, samples.createSample(rowIndex), sampleCount);
        }
        appendText(
            conversionFlags[column] == REQUIRES_QUOTES ? quoteValue(value) : value,
            fields.length - offset);
      }
      offset += length + 1;
    }
    buffer[bufferLength++] = '\n';
  }

  /** Appends {@code text}, and leaves capacity for {@code reservedByteCount} more bytes. */
  private void appendText(String text, int reservedByteCount) {
    byte[] bytes = text.getBytes(UTF_8);
    int capacity = bufferLength + bytes.length + reservedByteCount;
    if (capacity > buffer.length) {
      buffer = Arrays.copyOf(buffer, 2 * capacity);
    }
    System.arraycopy(bytes, 0, buffer, bufferLength, bytes.length);
    bufferLength += bytes.length;
  }

  private static int getConversionFlags(SampleField field) {
    return switch (field) {
      case SUCCESS -> NON_ALPHANUMERIC;
      case ELAPSED,
          LATENCY,
          CONNECT,
          IDLE_TIME,
          BYTES,
          SENT_BYTES,
          GROUP_THREADS,
          ALL_THREADS,
          SAMPLE_COUNT,
          ERROR_COUNT ->
          NON_DIGIT;
      default -> REQUIRES_QUOTES;
    };
  }

  /** Returns {@code value} if JMeter can parse it as {@code field}, or else the decoded value. */
  private static String convertValue(
      SampleField field, String value, Sample sample, int sampleCount) {
    return switch (field) {
      case SUCCESS -> value.isBlank() ? Boolean.toString(sample.error() == null) : value.strip();
      case ELAPSED -> selectInteger(value, (long) sample.elapsedMs() * sampleCount);
      case LATENCY -> selectInteger(value, (long) sample.latencyMs() * sampleCount);
      case CONNECT -> selectInteger(value, (long) sample.connectMs() * sampleCount);
      case IDLE_TIME -> selectInteger(value, sample.idleMs());
      case BYTES -> selectInteger(value, sample.receivedBytes());
      case SENT_BYTES -> selectInteger(value, sample.sentBytes());
      case GROUP_THREADS -> selectInteger(value, sample.groupThreadCount());
      case ALL_THREADS -> selectInteger(value, sample.totalThreadCount());
      case SAMPLE_COUNT -> selectInteger(value, sampleCount);
      case ERROR_COUNT -> selectInteger(value, sample.error() == null ? 0 : sample.sampleCount());
      default -> value;
    };
  }

  private static String selectInteger(String value, long decodedValue) {
    int startIndex = value.startsWith("-") ? 1 : 0;
    boolean isInteger = value.length() > startIndex;
    for (int i = startIndex; i < value.length(); i++) {
      isInteger &= value.charAt(i) >= '0' && value.charAt(i) <= '9';
    }
    return isInteger ? value : Long.toString(decodedValue);
  }

  private static String quoteValue(String value) {
    return '"' + value.replace("\"", "\"\"") + '"';
  }
}
