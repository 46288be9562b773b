package jtlanalyze.text;

import java.util.Arrays;

/** A text under scan, and the ranges to mask in it, in ascending order. */
final class MaskBuffer {
  static final String MASK = "***";
  static final String WHITESPACE = " \t\r\n";
  private static final int[] NO_RANGES = {};

  final String text;

  /** The characters of {@code text}, for the loops that are performance-critical. */
  final char[] chars;

  /** False for a name, in which only unambiguous forms are masked. */
  final boolean isMessage;

  private int[] rangeBounds = NO_RANGES;
  private int boundCount;
  private int queryValueCount;

  MaskBuffer(String text, boolean isMessage) {
    this.text = text;
    chars = text.toCharArray();
    this.isMessage = isMessage;
  }

  /** Ignores an empty range, and a range that starts before {@link #getMaskedEnd}. */
  void maskRange(int startIndex, int endIndex) {
    if (endIndex <= startIndex || startIndex < getMaskedEnd()) {
      return;
    }
    if (boundCount == rangeBounds.length) {
      rangeBounds = Arrays.copyOf(rangeBounds, Math.max(8, 2 * boundCount));
    }
    rangeBounds[boundCount++] = startIndex;
    rangeBounds[boundCount++] = endIndex;
  }

  /** As {@link #maskRange}, for a URL parameter's value that contains no delimiter of any form. */
  void maskQueryValue(int startIndex, int endIndex) {
    maskRange(startIndex, endIndex);
    queryValueCount++;
  }

  /** Returns whether a mask may have removed a delimiter, so that another scan could find more. */
  boolean isRescanRequired() {
    return boundCount > 2 * queryValueCount;
  }

  void requireRescan() {
    queryValueCount = 0;
  }

  int getMaskedEnd() {
    return boundCount == 0 ? 0 : rangeBounds[boundCount - 1];
  }

  String applyMasks() {
    if (boundCount == 0) {
      return text;
    }
    StringBuilder maskedText = new StringBuilder(text.length());
    int copiedLength = 0;
    for (int i = 0; i < boundCount; i += 2) {
      // Appending a substring copies in bulk; appending a range copies each character.
      maskedText.append(text.substring(copiedLength, rangeBounds[i])).append(MASK);
      copiedLength = rangeBounds[i + 1];
    }
    return maskedText.append(text.substring(copiedLength)).toString();
  }

  /** Maps the ranges to {@code source}, in which character i spans starts[i] to ends[i]. */
  MaskBuffer mapToSource(String source, int[] starts, int[] ends) {
    MaskBuffer sourceBuffer = new MaskBuffer(source, isMessage);
    for (int i = 0; i < boundCount; i += 2) {
      sourceBuffer.maskRange(starts[rangeBounds[i]], ends[rangeBounds[i + 1] - 1]);
    }
    return sourceBuffer;
  }

  /** Returns NUL if {@code index} is out of bounds. */
  char getChar(int index) {
    return index >= 0 && index < chars.length ? chars[index] : '\0';
  }

  boolean isAnyOf(int index, String characters) {
    return characters.indexOf(getChar(index)) >= 0;
  }

  boolean startsWithIgnoreCase(String prefix, int index) {
    return text.regionMatches(true, index, prefix, 0, prefix.length());
  }

  /** Returns the first index from {@code startIndex} that contains none of {@code characters}. */
  int skipForward(int startIndex, String characters) {
    int index = startIndex;
    while (isAnyOf(index, characters)) {
      index++;
    }
    return index;
  }

  /** Returns the start of the run of {@code characters} that ends at {@code endIndex}. */
  int skipBackward(int endIndex, String characters) {
    int index = endIndex;
    while (isAnyOf(index - 1, characters)) {
      index--;
    }
    return index;
  }

  /** Returns the index of the first of {@code terminators}, or the length of the text. */
  int findEnd(int startIndex, String terminators) {
    return findEnd(startIndex, terminators, text.length());
  }

  /** As {@link #findEnd(int, String)}, but reads at most {@code maxLength} characters. */
  int findEnd(int startIndex, String terminators, int maxLength) {
    int limitIndex = startIndex + Math.min(maxLength, text.length() - startIndex);
    int index = startIndex;
    while (index < limitIndex && terminators.indexOf(text.charAt(index)) < 0) {
      index++;
    }
    return index;
  }

  /** Returns the index of the quote at {@code startIndex}, after any backslashes, or -1. */
  int findOpeningQuote(int startIndex) {
    int index = skipForward(startIndex, "\\");
    return isAnyOf(index, "\"'") ? index : -1;
  }

  /**
   * Returns the index of the closing quote, or the length of a truncated text. In JSON nested in a
   * string, delimiters have 1, 3 or 7 backslashes, and an escaped quote has those of the next
   * level.
   */
  int findClosingQuote(int openingIndex) {
    int period = 2 * (countBackslashesBefore(openingIndex) + 1);
    char quote = text.charAt(openingIndex);
    int index = text.indexOf(quote, openingIndex + 1);
    while (index >= 0 && (countBackslashesBefore(index) + 1) % period == 0) {
      index = text.indexOf(quote, index + 1);
    }
    return index < 0 ? text.length() : index;
  }

  /**
   * Returns the end of the array or object at {@code startIndex}, or the length of a truncated
   * text.
   */
  int findCompositeEnd(int startIndex) {
    int depth = 0;
    int index = startIndex;
    do {
      char c = text.charAt(index);
      if (c == '"' || c == '\'') {
        index = findClosingQuote(index);
      } else if (c == '[' || c == '{') {
        depth++;
      } else if (c == ']' || c == '}') {
        depth--;
      }
      index++;
    } while (depth > 0 && index < text.length());
    return Math.min(index, text.length());
  }

  private int countBackslashesBefore(int index) {
    return index - skipBackward(index, "\\");
  }
}
