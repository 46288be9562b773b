package jtlanalyze.baseline;

import jtlanalyze.analysis.BlockStatistics;
import jtlanalyze.stats.Histogram;
import jtlanalyze.stats.HistogramBuilder;
import jtlanalyze.text.TextSanitizer;

/**
 * Encodes and decodes a {@link LabelSnapshot} as a single-line string for summary.json;
 * docs/compare.md specifies the grammar. Arrays in indented JSON would be several times larger.
 */
final class LabelSnapshotCodec {
  private static final String PARTITION_BY_TIME = "time";
  private static final String PARTITION_BY_ORDER = "order";

  private LabelSnapshotCodec() {}

  static String encodeSnapshot(LabelSnapshot snapshot) {
    BlockStatistics blocks = snapshot.blocks();
    Histogram histogram = snapshot.successTimes();
    StringBuilder text =
        new StringBuilder(32 + 4 * histogram.getDistinctCount() + 24 * blocks.getBlockCount());
    text.append(blocks.isPartitionedByTime() ? PARTITION_BY_TIME : PARTITION_BY_ORDER)
        .append(' ')
        .append(snapshot.timestampedCount())
        .append(' ')
        .append(snapshot.activeMs())
        .append('|');
    appendHistogram(text, histogram);
    text.append('|');
    for (int blockIndex = 0; blockIndex < blocks.getBlockCount(); blockIndex++) {
      if (blockIndex > 0) {
        text.append(' ');
      }
      appendBlockValues(text, blocks.getBlockValues(blockIndex));
    }
    return text.toString();
  }

  private static void appendHistogram(StringBuilder text, Histogram histogram) {
    int previousValue = 0;
    for (int i = 0; i < histogram.getDistinctCount(); i++) {
      if (i > 0) {
        text.append(' ');
      }
      int value = histogram.getValueAt(i);
      int count = histogram.getCountAt(i);
      text.append(value - previousValue);
      if (count > 1) {
        text.append('*').append(count);
      }
      previousValue = value;
    }
  }

  private static void appendBlockValues(StringBuilder text, int[] blockValues) {
    int valueCount = blockValues.length;
    while (valueCount > 1 && blockValues[valueCount - 1] == 0) {
      valueCount--;
    }
    for (int i = 0; i < valueCount; i++) {
      if (i > 0) {
        text.append(',');
      }
      text.append(blockValues[i]);
    }
  }

  /**
   * Decodes the output of {@link #encodeSnapshot}. Throws IllegalArgumentException if {@code text}
   * is malformed.
   */
  static LabelSnapshot decodeSnapshot(String labelName, String text) {
    try {
      return parseSnapshot(text);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new IllegalArgumentException(
          "invalid snapshot for label "
              + TextSanitizer.quoteValue(labelName)
              + ": "
              + e.getMessage(),
          e);
    }
  }

  private static LabelSnapshot parseSnapshot(String text) {
    String[] sections = text.split("\\|", -1);
    checkFormat(sections.length == 3, "3 sections", sections.length);
    String[] headerFields = sections[0].split(" ", -1);
    checkFormat(headerFields.length == 3, "3 header fields", headerFields.length);
    boolean isPartitionedByTime = headerFields[0].equals(PARTITION_BY_TIME);
    if (!isPartitionedByTime && !headerFields[0].equals(PARTITION_BY_ORDER)) {
      throw createFormatException(
          "the partition time or order", TextSanitizer.quoteValue(headerFields[0]));
    }
    LabelSnapshot snapshot =
        new LabelSnapshot(
            parseHistogram(sections[1]),
            new BlockStatistics(isPartitionedByTime, parseBlockValues(sections[2])),
            parseNonNegativeLong(headerFields[1]),
            parseNonNegativeLong(headerFields[2]));
    long successCount = snapshot.getSampleCount() - snapshot.getFailureCount();
    if (successCount != snapshot.successTimes().getCount()) {
      throw createFormatException(
          successCount + " response times", Integer.toString(snapshot.successTimes().getCount()));
    }
    return snapshot;
  }

  private static Histogram parseHistogram(String text) {
    HistogramBuilder builder = new HistogramBuilder();
    long elapsedMs = 0;
    int totalSampleCount = 0;
    for (String entry : text.isEmpty() ? new String[0] : text.split(" ", -1)) {
      int asteriskIndex = entry.indexOf('*');
      elapsedMs =
          Math.addExact(
              elapsedMs,
              parseNonNegativeLong(asteriskIndex < 0 ? entry : entry.substring(0, asteriskIndex)));
      int sampleCount =
          asteriskIndex < 0
              ? 1
              : Math.toIntExact(parseNonNegativeLong(entry.substring(asteriskIndex + 1)));
      checkFormat(sampleCount > 0, "a positive count", sampleCount);
      totalSampleCount = Math.addExact(totalSampleCount, sampleCount);
      builder.add(Math.toIntExact(elapsedMs), sampleCount);
    }
    return builder.build();
  }

  private static int[] parseBlockValues(String text) {
    String[] encodedBlocks = text.split(" ", -1);
    int[] blockValues = new int[encodedBlocks.length * BlockStatistics.VALUES_PER_BLOCK];
    for (int blockIndex = 0; blockIndex < encodedBlocks.length; blockIndex++) {
      String[] fields = encodedBlocks[blockIndex].split(",", -1);
      checkFormat(
          fields.length <= BlockStatistics.VALUES_PER_BLOCK,
          "at most " + BlockStatistics.VALUES_PER_BLOCK + " values in a block",
          fields.length);
      int blockOffset = blockIndex * BlockStatistics.VALUES_PER_BLOCK;
      for (int i = 0; i < fields.length; i++) {
        blockValues[blockOffset + i] = Math.toIntExact(parseNonNegativeLong(fields[i]));
      }
      int failureCount = blockValues[blockOffset + 1];
      checkFormat(
          failureCount <= blockValues[blockOffset],
          "at most one failure per sample in a block",
          failureCount);
    }
    return blockValues;
  }

  private static long parseNonNegativeLong(String text) {
    try {
      long value = Long.parseLong(text);
      checkFormat(value >= 0, "a non-negative integer", value);
      return value;
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "expected an integer, found " + TextSanitizer.quoteValue(text), e);
    }
  }

  private static void checkFormat(boolean isValid, String expected, long actual) {
    if (!isValid) {
      throw createFormatException(expected, Long.toString(actual));
    }
  }

  private static IllegalArgumentException createFormatException(String expected, String actual) {
    return new IllegalArgumentException("expected " + expected + ", found " + actual);
  }
}
