package jtlanalyze.output;

import java.io.IOException;
import java.io.Writer;

/**
 * Replaces the second character of "##" in JSON text with its Unicode escape, so that a CI runner
 * does not execute a string as a command (see {@link jtlanalyze.text.CiCommandEscaper}). In JSON,
 * '#' occurs only in strings, so parsed values are unchanged.
 */
final class HashEscapingWriter extends Writer {
  private static final String ESCAPED_HASH = "\\u0023";

  private final Writer out;

  /** Non-ASCII characters are skipped, because a runner ignores some of them. */
  private char previousAsciiChar;

  HashEscapingWriter(Writer out) {
    this.out = out;
  }

  @Override
  public void write(char[] chars, int offset, int length) throws IOException {
    int pendingIndex = offset;
    int endIndex = offset + length;
    for (int i = findHash(chars, offset, endIndex);
        i < endIndex;
        i = findHash(chars, i + 1, endIndex)) {
      if (findLastAsciiChar(chars, offset, i) == '#') {
        out.write(chars, pendingIndex, i - pendingIndex);
        out.write(ESCAPED_HASH);
        pendingIndex = i + 1;
      }
    }
    previousAsciiChar = findLastAsciiChar(chars, offset, endIndex);
    out.write(chars, pendingIndex, endIndex - pendingIndex);
  }

  private static int findHash(char[] chars, int startIndex, int endIndex) {
    int i = startIndex;
    while (i < endIndex && chars[i] != '#') {
      i++;
    }
    return i;
  }

  private char findLastAsciiChar(char[] chars, int startIndex, int endIndex) {
    for (int i = endIndex - 1; i >= startIndex; i--) {
      if (chars[i] < 0x80) {
        return chars[i];
      }
    }
    return previousAsciiChar;
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
