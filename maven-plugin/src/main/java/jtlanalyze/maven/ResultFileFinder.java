package jtlanalyze.maven;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the results that jmeter-maven-plugin wrote, as DATE-PLAN.csv or PLAN-DATE.csv. */
final class ResultFileFinder {
  private static final Pattern RESULT_FILE_NAME = Pattern.compile("(.+)\\.(?:csv|jtl)");

  /** Strict, because two plans that are mistaken for one would leave a result unevaluated. */
  private static final String DATE = "20\\d\\d[01]\\d[0-3]\\d\\d*";

  private static final Pattern DATE_AFFIX = Pattern.compile("^" + DATE + "-|-" + DATE + "$");

  private ResultFileFinder() {}

  /** Returns the most recently modified file of each plan in {@code directory}, by plan name. */
  static Map<String, Path> findNewestFiles(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      return Map.of();
    }
    Comparator<Path> byAge =
        Comparator.comparingLong((Path file) -> file.toFile().lastModified())
            .thenComparing(Comparator.naturalOrder());
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .filter(file -> matchFileName(file).matches())
          .collect(
              Collectors.toMap(
                  ResultFileFinder::getPlanName,
                  file -> file,
                  BinaryOperator.maxBy(byAge),
                  TreeMap::new));
    }
  }

  private static String getPlanName(Path file) {
    return DATE_AFFIX.matcher(matchFileName(file).replaceFirst("$1")).replaceFirst("");
  }

  private static Matcher matchFileName(Path file) {
    return RESULT_FILE_NAME.matcher(String.valueOf(file.getFileName()));
  }
}
