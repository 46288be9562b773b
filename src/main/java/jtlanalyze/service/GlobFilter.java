package jtlanalyze.service;

import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import jtlanalyze.diagnostic.UserException;

/** The {@code --glob} filter. A pattern matches a full path or its trailing path segments. */
public final class GlobFilter {
  private final List<String> patterns;
  private final List<PathMatcher> matchers = new ArrayList<>();

  public GlobFilter(List<String> patterns) {
    this.patterns = patterns;
    for (String pattern : patterns) {
      // In Java, a/**/b requires an intermediate directory; in shells and CI servers it does not.
      String normalizedPattern = pattern.replaceFirst("^\\./", "");
      try {
        for (String variant : List.of(normalizedPattern, normalizedPattern.replace("**/", ""))) {
          matchers.add(FileSystems.getDefault().getPathMatcher("glob:" + variant));
          matchers.add(FileSystems.getDefault().getPathMatcher("glob:**/" + variant));
        }
      } catch (PatternSyntaxException e) {
        throw new UserException(
            "--glob takes a pattern such as '*.jtl' or 'nightly/**/*.csv', not '" + pattern + "'.");
      }
    }
  }

  /** Returns the default search roots: each pattern's directory prefix before any wildcard. */
  public List<String> findRootDirectories() {
    return patterns.stream()
        .map(pattern -> pattern.replaceFirst("(?s)[^/]*([*?\\[{].*)?$", ""))
        .map(
            directory ->
                Files.isDirectory(Path.of(directory)) && !directory.isEmpty() ? directory : ".")
        .distinct()
        .toList();
  }

  /** Returns true if there are no patterns, or one matches {@code name} or an enclosing archive. */
  boolean matchesName(String name) {
    return matchers.isEmpty()
        || IntStream.rangeClosed(1, name.length())
            .filter(endIndex -> endIndex == name.length() || name.charAt(endIndex) == '!')
            .anyMatch(endIndex -> matchesPath(name.substring(0, endIndex).replace('!', '/')));
  }

  private boolean matchesPath(String path) {
    try {
      return matchers.stream().anyMatch(matcher -> matcher.matches(Path.of(path)));
    } catch (InvalidPathException e) {
      return false;
    }
  }
}
