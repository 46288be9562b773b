package jtlanalyze.input.jmeter.xml;

import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/**
 * Sanitizes JMeter's XML for the parser. Performance-critical: it examines every character.
 *
 * <p>It replaces with whitespace the markup that a killed or appended run leaves unbalanced (the
 * declaration and root tags) and the characters that JMeter writes but XML forbids (control
 * characters, literal or as character references). A range of NULs, which has overwritten data, is
 * retained so that the parser rejects it.
 *
 * <p>The text is divided into segments, each starting at a sample that is top-level according to
 * its indentation. The reader reports end of stream after an incomplete segment, so that an error
 * is confined to that segment and a new parser can continue after {@link #resumeAtNextSegment}.
 */
final class XmlRecoveryReader extends Reader {
  private static final char[] ROOT_START_TAG = "<testResults".toCharArray();
  private static final char[] ROOT_END_TAG = "</testResults".toCharArray();
  private static final char[] XML_DECLARATION = "<?xml ".toCharArray();
  private static final char[] COMMENT_START = "<!--".toCharArray();
  private static final char[] COMMENT_END = "-->".toCharArray();
  private static final char[] CDATA_START = "<![CDATA[".toCharArray();
  private static final char[] CDATA_END = "]]>".toCharArray();
  private static final char[] CRLF = "\r\n".toCharArray();

  /** Fewer NULs in a text node are binary content: they are too short to replace a tag. */
  private static final char[] MIN_NUL_RANGE = new char[8];

  private static final boolean[] IS_SPECIAL_CHAR = new boolean[Character.MAX_VALUE + 1];

  static {
    Arrays.fill(IS_SPECIAL_CHAR, 0, ' ', true);
    "<>&".chars().forEach(c -> IS_SPECIAL_CHAR[c] = true);
  }

  private enum SegmentState {
    IN_SEGMENT,
    BEFORE_SEGMENT,
    /** Before a new parser's first segment; the previous segment is not checked. */
    RESUMED
  }

  private final XmlCharBuffer buffer;
  private final BooleanSupplier parserIsInSample;
  private final XmlDocumentTracker documentTracker = new XmlDocumentTracker();
  private long lineNumber = 1;
  private SegmentState state = SegmentState.IN_SEGMENT;

  /** The minimum indentation of the samples scanned. */
  private int topLevelIndent = Integer.MAX_VALUE;

  private boolean hasIndentedChildren;
  private boolean startTagPending;
  private boolean afterRootTag;
  private boolean inTag;
  private boolean inCommentOrCdata;
  private long unparsedSampleCount;
  private long nulCount;
  private long nulCountBeforeSegment;

  /** The number of characters that the current parser has received. */
  private long parserCharCount;

  XmlRecoveryReader(XmlBlockReader source, BooleanSupplier parserIsInSample) {
    buffer = new XmlCharBuffer(source);
    this.parserIsInSample = parserIsInSample;
  }

  /** Returns the line number of the next character. */
  long getLineNumber() {
    return lineNumber;
  }

  long getCharCount() {
    return buffer.totalCharCount;
  }

  /** Returns the total length of the ranges of NULs. */
  long getNulCount() {
    return nulCount;
  }

  boolean segmentHasNuls() {
    return nulCount > nulCountBeforeSegment;
  }

  /** Returns the number of sample tags in the current segment that the parser has not reported. */
  long getUnparsedSampleCount() {
    return unparsedSampleCount;
  }

  XmlDocumentTracker getDocumentTracker() {
    return documentTracker;
  }

  boolean isExhausted() {
    return buffer.sourceEnded && buffer.position == buffer.limit;
  }

  /** Called when the parser has read a start tag. Returns whether the tag starts a segment. */
  boolean onStartTag(boolean isSample) {
    boolean startsSegment = startTagPending;
    startTagPending = false;
    unparsedSampleCount -= isSample ? 1 : 0;
    return startsSegment;
  }

  /**
   * Returns whether only a line end follows, in its block, the tag that the parser has read up to
   * {@code parserOffset}.
   */
  boolean isAtBlockEnd(long parserOffset) {
    int whitespaceCount = buffer.blockEndWhitespaceCount;
    return whitespaceCount > 0
        && buffer.position == buffer.limit
        && parserOffset == parserCharCount - whitespaceCount
        && nulCount == nulCountBeforeSegment
        && !inCommentOrCdata;
  }

  /** Updates the state as if the parser had read {@code block}. Requires {@link #isAtBlockEnd}. */
  void skipRegularBlock(RegularBlock block) {
    startSegment();
    onStartTag(true);
    topLevelIndent = 0;
    hasIndentedChildren |= block.hasIndentedTag;
    lineNumber += block.lineCount;
    buffer.totalCharCount += block.charCount;
  }

  /** Discards the remainder of the current segment. */
  void skipSegment() throws IOException {
    while (state != SegmentState.BEFORE_SEGMENT && buffer.fillBuffer()) {
      scanChars(buffer.chars.length);
    }
  }

  /** Prepares the next segment for a new parser. Returns false if no segment follows. */
  boolean resumeAtNextSegment() throws IOException {
    skipSegment();
    state = SegmentState.RESUMED;
    parserCharCount = 0;
    return buffer.position < buffer.limit;
  }

  @Override
  public int read(char[] target, int offset, int length) throws IOException {
    while (buffer.fillBuffer()
        && !(state == SegmentState.BEFORE_SEGMENT && isPreviousSegmentIncomplete())) {
      int startOffset = buffer.position;
      scanChars(length);
      if (buffer.position > startOffset) {
        System.arraycopy(buffer.chars, startOffset, target, offset, buffer.position - startOffset);
        parserCharCount += buffer.position - startOffset;
        return buffer.position - startOffset;
      }
    }
    return -1;
  }

  @Override
  public void close() {}

  private boolean isPreviousSegmentIncomplete() {
    return afterRootTag
        || startTagPending
        || !buffer.isAfterTagEnd(buffer.position)
        || (hasIndentedChildren
            && parserIsInSample.getAsBoolean()
            && buffer.measureIndent(buffer.position) != XmlCharBuffer.NOT_AT_LINE_START);
  }

  /**
   * Sanitizes and advances over up to {@code maxChars} characters, stopping at the next segment.
   */
  private void scanChars(int maxChars) {
    char[] chars = buffer.chars;
    int offset = buffer.position;
    int endOffset = Math.min(offset + maxChars, buffer.getScanLimit());
    if (state != SegmentState.IN_SEGMENT) {
      startSegment();
      offset++;
    }
    for (offset = findNextSpecialChar(chars, offset, endOffset);
        offset < endOffset;
        offset = findNextSpecialChar(chars, offset + 1, endOffset)) {
      switch (chars[offset]) {
        case '<' -> {
          if (processTagStart(offset)) {
            state = SegmentState.BEFORE_SEGMENT;
            buffer.position = offset;
            return;
          }
        }
        case '>' -> {
          inTag = false;
          inCommentOrCdata =
              inCommentOrCdata
                  && !buffer.matchesAt(COMMENT_END, offset - 2)
                  && !buffer.matchesAt(CDATA_END, offset - 2);
        }
        case '&' -> buffer.sanitizeCharReference(offset);
        case '\n' -> lineNumber++;
        case '\r' -> lineNumber += buffer.matchesAt(CRLF, offset) ? 0 : 1;
        case '\t' -> {}
        case '\0' -> processNul(offset);
        default -> chars[offset] = ' ';
      }
    }
    buffer.position = endOffset;
  }

  private void startSegment() {
    state = SegmentState.IN_SEGMENT;
    afterRootTag = false;
    startTagPending = true;
    unparsedSampleCount = 1;
    nulCountBeforeSegment = nulCount;
    documentTracker.onSample();
  }

  private static int findNextSpecialChar(char[] chars, int startOffset, int endOffset) {
    for (int offset = startOffset; offset < endOffset; offset++) {
      if (IS_SPECIAL_CHAR[chars[offset]]) {
        return offset;
      }
    }
    return endOffset;
  }

  private void processNul(int offset) {
    boolean continuesRange = offset > 0 && buffer.chars[offset - 1] == 0;
    if (continuesRange || inTag || buffer.matchesAt(MIN_NUL_RANGE, offset)) {
      nulCount++;
    } else {
      buffer.chars[offset] = ' ';
    }
  }

  /**
   * Updates the state for the tag at {@code offset} and replaces a root tag or declaration with
   * spaces. Returns whether the tag starts a segment.
   */
  private boolean processTagStart(int offset) {
    inTag = true;
    if (buffer.isSampleTag(offset)) {
      boolean startsSegment = !inCommentOrCdata && isTopLevelSample(buffer.measureIndent(offset));
      unparsedSampleCount += startsSegment ? 0 : 1;
      return startsSegment;
    }
    if (buffer.matchesAt(ROOT_START_TAG, offset)) {
      afterRootTag = true;
      inCommentOrCdata = false;
      documentTracker.onRootStartTag();
      eraseRootTag(offset, buffer.chars[buffer.findTagEnd(offset) - 1] == '/');
    } else if (buffer.matchesAt(ROOT_END_TAG, offset)) {
      eraseRootTag(offset, true);
    } else if (buffer.matchesAt(XML_DECLARATION, offset)) {
      if (!inCommentOrCdata) {
        documentTracker.onDeclaration();
      }
      eraseRootTag(offset, false);
    } else if (buffer.matchesAt(COMMENT_START, offset) || buffer.matchesAt(CDATA_START, offset)) {
      inCommentOrCdata = true;
      inTag = false;
    } else if (!hasIndentedChildren && !inCommentOrCdata) {
      hasIndentedChildren = buffer.measureIndent(offset) > topLevelIndent;
    }
    return false;
  }

  private boolean isTopLevelSample(int indent) {
    if (indent != XmlCharBuffer.NOT_AT_LINE_START) {
      topLevelIndent = Math.min(topLevelIndent, indent);
    }
    hasIndentedChildren |= indent > topLevelIndent;
    return indent <= topLevelIndent || afterRootTag;
  }

  private void eraseRootTag(int offset, boolean endsDocument) {
    if (endsDocument && buffer.chars[buffer.findTagEnd(offset)] == '>') {
      documentTracker.onRootEndTag();
    }
    buffer.eraseTag(offset);
    inTag = false;
  }
}
