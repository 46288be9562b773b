package jtlanalyze.cli;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOCase;
import org.apache.commons.io.filefilter.WildcardFileFilter;

/** Splits a Windows command line into arguments by the rules of java.exe. */
final class WindowsCommandLine {
  /** Backslashes before a quote, or else any one character. */
  private static final Pattern TOKEN = Pattern.compile("(\\\\*)\"|.", Pattern.DOTALL);

  private WindowsCommandLine() {}

  static List<String> parseArguments(String commandLine) {
    List<String> arguments = new ArrayList<>();
    Matcher token = TOKEN.matcher(commandLine);
    while (token.find()) {
      if (!isSeparator(token.group())) {
        arguments.addAll(parseArgument(token, commandLine));
      }
    }
    return arguments;
  }

  /** Consumes the argument that starts at {@code token}, and expands its unquoted wildcards. */
  private static List<String> parseArgument(Matcher token, String commandLine) {
    StringBuilder argument = new StringBuilder();
    boolean isQuoted = false;
    boolean hasWildcard = false;
    do {
      String backslashes = token.group(1);
      if (backslashes == null) {
        argument.append(token.group());
        hasWildcard |= !isQuoted && "*?".contains(token.group());
        continue;
      }
      argument.append(backslashes, 0, backslashes.length() / 2);
      // A quote is literal after an odd number of backslashes, or when doubled inside quotes.
      if (backslashes.length() % 2 == 1
          || (isQuoted && commandLine.startsWith("\"", token.end()) && token.find())) {
        argument.append('"');
      } else {
        isQuoted = !isQuoted;
      }
    } while (token.find() && (isQuoted || !isSeparator(token.group())));
    return hasWildcard ? expandWildcards(argument.toString()) : List.of(argument.toString());
  }

  private static boolean isSeparator(String text) {
    return text.equals(" ") || text.equals("\t");
  }

  /** Returns the files that the last element of {@code path} matches, or else {@code path}. */
  private static List<String> expandWildcards(String path) {
    File pattern = new File(path);
    File directory = pattern.getParentFile();
    String[] fileNames =
        (directory == null ? new File(".") : directory)
            .list(
                WildcardFileFilter.builder()
                    .setWildcards(pattern.getName())
                    .setIoCase(IOCase.INSENSITIVE)
                    .get());
    return fileNames == null || fileNames.length == 0
        ? List.of(path)
        : Arrays.stream(fileNames)
            .sorted()
            .map(name -> new File(directory, name).getPath())
            .toList();
  }
}
