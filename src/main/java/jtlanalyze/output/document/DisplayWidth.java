package jtlanalyze.output.document;

import java.util.ArrayList;
import java.util.List;
import org.jline.utils.WCWidth;

/** Measures text in terminal cells: 2 for a CJK character, 0 for a combining mark. */
final class DisplayWidth {
  private DisplayWidth() {}

  static int measureText(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      width += measureCodePoint(text.codePointAt(i));
    }
    return width;
  }

  /**
   * Replaces the middle of {@code text} with an ellipsis if it exceeds {@code maxWidth}. The suffix
   * is retained because labels often differ only there.
   */
  static String truncateMiddle(String text, int maxWidth) {
    if (measureText(text) <= maxWidth) {
      return text;
    }
    int suffixStartIndex = text.length();
    int suffixWidth = 0;
    while (suffixWidth + measureCodePoint(text.codePointBefore(suffixStartIndex))
        <= (maxWidth - 1) / 3) {
      suffixWidth += measureCodePoint(text.codePointBefore(suffixStartIndex));
      suffixStartIndex = text.offsetByCodePoints(suffixStartIndex, -1);
    }
    return text.substring(0, findEndIndex(text, 0, maxWidth - 1 - suffixWidth))
        + "…"
        + text.substring(suffixStartIndex);
  }

  /** Splits {@code text} into lines of at most {@code maxWidth} cells, at spaces where possible. */
  static List<String> wrapText(String text, int maxWidth) {
    List<String> lines = new ArrayList<>();
    for (int startIndex = 0; startIndex < text.length(); ) {
      int endIndex = findEndIndex(text, startIndex, Math.max(2, maxWidth));
      int spaceOffset =
          endIndex == text.length()
              ? -1
              : text.substring(startIndex, endIndex + 1).lastIndexOf(' ');
      lines.add(text.substring(startIndex, spaceOffset > 0 ? startIndex + spaceOffset : endIndex));
      startIndex = spaceOffset > 0 ? startIndex + spaceOffset + 1 : endIndex;
    }
    return lines;
  }

  private static int findEndIndex(String text, int startIndex, int maxWidth) {
    int endIndex = startIndex;
    for (int usedWidth = 0;
        endIndex < text.length()
            && usedWidth + measureCodePoint(text.codePointAt(endIndex)) <= maxWidth; ) {
      usedWidth += measureCodePoint(text.codePointAt(endIndex));
      endIndex = text.offsetByCodePoints(endIndex, 1);
    }
    return endIndex;
  }

  private static int measureCodePoint(int codePoint) {
    return codePoint < 0x300 ? 1 : Math.max(0, WCWidth.wcwidth(codePoint));
  }
}
