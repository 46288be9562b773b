package jtlanalyze.input.jmeter.xml;

import jtlanalyze.input.csv.BlockSplitter;

/**
 * Splits XML before a sample that is not indented. A split elsewhere is slower but loses no data.
 */
final class XmlBoundaryFinder implements BlockSplitter.BoundaryFinder {
  /** A block grows to this length to contain a whole sample. */
  private static final int MAX_SAMPLE_BYTES = 1 << 20;

  private static final XmlLiteral HTTP_SAMPLE_LINE = new XmlLiteral("\n<httpSample ");
  private static final XmlLiteral SAMPLE_LINE = new XmlLiteral("\n<sample ");
  private static final int MAX_UTF8_SEQUENCE_BYTES = 4;

  /** Set while no sample start is found, as in indented XML, whose blocks need not grow. */
  private boolean isInLongSample;

  @Override
  public int findSplitOffset(byte[] bytes, int length) {
    for (int offset = length - HTTP_SAMPLE_LINE.length(); offset >= 0; offset--) {
      if (bytes[offset] == '\n'
          && (HTTP_SAMPLE_LINE.matchesAt(bytes, offset) || SAMPLE_LINE.matchesAt(bytes, offset))) {
        isInLongSample = false;
        return offset + 1;
      }
    }
    isInLongSample |= length >= MAX_SAMPLE_BYTES;
    return isInLongSample && length >= MAX_UTF8_SEQUENCE_BYTES
        ? findCharBoundary(bytes, length)
        : 0;
  }

  private static int findCharBoundary(byte[] bytes, int length) {
    for (int offset = length - 1; offset > length - MAX_UTF8_SEQUENCE_BYTES; offset--) {
      if ((bytes[offset] & 0xC0) != 0x80) {
        return offset;
      }
    }
    return length;
  }
}
