package jtlanalyze.text;

import java.util.List;

/** Finds the directory prefix that display names share. */
public final class CommonDirectory {
  private CommonDirectory() {}

  /**
   * Returns the common parent directory of {@code paths} with a trailing separator, or an empty
   * string.
   */
  public static String findCommonDirectory(List<String> paths) {
    String commonDirectory = paths.get(0).replaceFirst("[^/\\\\]*$", "");
    for (String path : paths) {
      while (!path.startsWith(commonDirectory)) {
        commonDirectory = commonDirectory.replaceFirst("[^/\\\\]*[/\\\\]$", "");
      }
    }
    return commonDirectory;
  }
}
