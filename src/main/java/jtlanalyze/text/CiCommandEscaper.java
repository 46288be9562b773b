package jtlanalyze.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Inserts a backslash into text that a CI runner would execute as a command if it read it from
 * stdout or stderr.
 *
 * <p>An inline command is {@code ##[} (GitHub Actions), {@code ##vso[} (Azure Pipelines) or {@code
 * ##teamcity[} at any offset in a line. A line command is {@code ::} after a line's leading
 * whitespace (GitHub Actions).
 */
public final class CiCommandEscaper {
  /**
   * The GitHub and Azure runners use .NET's culture-sensitive string search, which can ignore these
   * characters. For the same reason a zero-width space is not a valid escape.
   */
  private static final String IGNORABLE = "\\p{Cf}\\p{M}\\p{Lm}\\u180A";

  private static final Pattern INLINE_COMMAND =
      Pattern.compile("(#[" + IGNORABLE + "]*+#[a-zA-Z" + IGNORABLE + "]*+)\\[");
  private static final Pattern LINE_COMMAND =
      Pattern.compile("([\\t\\p{Z}" + IGNORABLE + "]*+):[" + IGNORABLE + "]*+:");

  private CiCommandEscaper() {}

  /** Replaces {@code ##vso[} with {@code ##vso\[}, and likewise the other inline commands. */
  public static String escapeInlineCommands(String text) {
    return text.indexOf('#') < 0 ? text : INLINE_COMMAND.matcher(text).replaceAll("$1\\\\[");
  }

  /**
   * Replaces {@code ::} with {@code \::} at the start of each line. The backslash replaces the last
   * space of an indent, so that columns stay aligned.
   */
  public static String escapeLineCommands(String text) {
    if (text.indexOf(':') < 0) {
      return text;
    }
    StringBuilder escaped = new StringBuilder();
    Matcher matcher = LINE_COMMAND.matcher(text);
    int copiedLength = 0;
    int lineStartIndex = 0;
    do {
      if (matcher.region(lineStartIndex, text.length()).lookingAt()) {
        int colonIndex = matcher.end(1);
        int indentEndIndex = text.startsWith(" ", colonIndex - 1) ? colonIndex - 1 : colonIndex;
        escaped.append(text, copiedLength, indentEndIndex).append('\\');
        copiedLength = colonIndex;
      }
      lineStartIndex = text.indexOf('\n', lineStartIndex) + 1;
    } while (lineStartIndex > 0);
    return escaped.isEmpty() ? text : escaped.append(text, copiedLength, text.length()).toString();
  }

  /** Returns whether a line that begins with {@code text} could be a line command. */
  public static boolean isLineCommand(String text) {
    return text.indexOf(':') >= 0 && LINE_COMMAND.matcher(text).lookingAt();
  }
}
