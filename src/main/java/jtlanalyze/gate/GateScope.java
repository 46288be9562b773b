package jtlanalyze.gate;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.model.LabelKind;
import jtlanalyze.model.ServerMetric;
import org.jspecify.annotations.Nullable;

/** The part of a rule before its colon: a name, a /regex/, or * for each label. */
record GateScope(String text) {
  private static final double MIN_SUGGESTION_SIMILARITY = 0.15;
  private static final int MAX_LISTED_NAMES = 8;

  boolean isWildcard() {
    return text.equals("*");
  }

  boolean isRegex() {
    return text.length() > 2 && text.startsWith("/") && text.endsWith("/");
  }

  /** Returns null unless the scope has the form /regex/; throws if the regex is invalid. */
  @Nullable Pattern compilePattern() {
    return isRegex() ? Pattern.compile(text.substring(1, text.length() - 1), Pattern.DOTALL) : null;
  }

  List<LabelStatistics> selectRows(List<LabelStatistics> rows) {
    Predicate<LabelStatistics> hasSamples = row -> row.statistics().getSampleCount() > 0;
    return isWildcard()
        ? rows.stream()
            .filter(hasSamples)
            .filter(row -> row.kind() != LabelKind.SUB_RESULT)
            .toList()
        : selectByName(rows, LabelStatistics::name, hasSamples);
  }

  List<ServerMetric> selectServerMetrics(List<ServerMetric> metrics) {
    return selectByName(metrics, ServerMetric::getName, metric -> true);
  }

  /** Describes that {@code rule} selects none of {@code names}, with the most similar one. */
  GateIssue describeEmptyScope(String rule, List<String> names, boolean isServerMetric) {
    String nearestName =
        names.stream()
            .max(Comparator.comparingDouble(name -> computeSimilarity(name, text)))
            .filter(name -> computeSimilarity(name, text) >= MIN_SUGGESTION_SIMILARITY)
            .orElse(null);
    return new GateIssue.EmptyScope(
        rule,
        isRegex(),
        nearestName,
        names.stream().limit(MAX_LISTED_NAMES).toList(),
        isServerMetric);
  }

  private <T> List<T> selectByName(
      List<T> items, Function<T, String> nameFunction, Predicate<T> regexCandidatePredicate) {
    // A label such as /api/items/ has regex syntax, so an exact name match takes precedence.
    List<T> exactMatches =
        items.stream().filter(item -> nameFunction.apply(item).equals(text)).toList();
    Pattern pattern = exactMatches.isEmpty() ? compilePattern() : null;
    return pattern == null
        ? exactMatches
        : items.stream()
            .filter(regexCandidatePredicate)
            .filter(item -> pattern.matcher(nameFunction.apply(item)).matches())
            .toList();
  }

  /** Returns the number of shared character bigrams divided by the combined padded length. */
  private static double computeSimilarity(String name, String scopeText) {
    String paddedName = " " + name.toLowerCase(Locale.ROOT) + " ";
    String paddedScope = " " + scopeText.toLowerCase(Locale.ROOT) + " ";
    long sharedBigramCount =
        IntStream.range(0, paddedScope.length() - 1)
            .filter(i -> paddedName.contains(paddedScope.substring(i, i + 2)))
            .count();
    return (double) sharedBigramCount / (paddedName.length() + paddedScope.length());
  }
}
