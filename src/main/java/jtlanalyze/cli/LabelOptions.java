package jtlanalyze.cli;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.filter.ColumnCondition;
import jtlanalyze.filter.LabelFilter;
import jtlanalyze.text.SecretMasker;
import picocli.CommandLine.Option;

/** Options that filter and merge labels. */
final class LabelOptions {
  static final String HEADING =
      "%nFilters (a pattern must match a whole name or value; each option may be repeated):%n";

  @Option(
      names = "--include",
      paramLabel = "REGEX",
      description = "Include only the matching labels.")
  List<String> includePatterns = new ArrayList<>();

  @Option(names = "--exclude", paramLabel = "REGEX", description = "Exclude the matching labels.")
  List<String> excludePatterns = new ArrayList<>();

  @Option(
      names = "--thread-group",
      paramLabel = "REGEX",
      description = "Include only the matching thread groups.")
  List<String> threadGroupPatterns = new ArrayList<>();

  @Option(
      names = "--where",
      paramLabel = "COLUMN=REGEX",
      description =
          "Only rows whose column, sample variable, file or generator matches. With !=, only the others.")
  List<String> conditions = new ArrayList<>();

  @Option(
      names = "--group",
      paramLabel = "REGEX=NAME|auto",
      description =
          "Merge these labels into one, as in '/item/\\d+=/item/{id}'. auto merges labels that differ only in IDs.")
  List<String> groupRules = new ArrayList<>();

  @Option(
      names = "--no-subresults",
      description = "Exclude sub-results and truncated transactions.")
  boolean noSubResults;

  LabelFilter createLabelFilter() {
    return new LabelFilter(
        groupRules.stream()
            .filter(rule -> !rule.equals(LabelFilter.AUTO_GROUPING))
            .map(LabelOptions::parseGroupRule)
            .toList(),
        compilePatterns("--include", includePatterns),
        compilePatterns("--exclude", excludePatterns),
        compilePatterns("--thread-group", threadGroupPatterns),
        groupRules.contains(LabelFilter.AUTO_GROUPING));
  }

  List<ColumnCondition> parseConditions() {
    return conditions.stream().map(LabelOptions::parseCondition).toList();
  }

  private static ColumnCondition parseCondition(String text) {
    int equalsIndex = text.indexOf('=');
    boolean isNegated = text.startsWith("!", equalsIndex - 1);
    String columnName = text.substring(0, Math.max(0, equalsIndex - (isNegated ? 1 : 0))).strip();
    if (columnName.isEmpty()) {
      throw OptionConverters.createInvalidValueException(
          "--where",
          ColumnCondition.maskText(text),
          "COLUMN=REGEX or COLUMN!=REGEX, as in 'responseCode!=404'");
    }
    try {
      return new ColumnCondition(
          Normalizer.normalize(columnName, Normalizer.Form.NFC),
          isNegated,
          OptionConverters.compilePattern("--where", text.substring(equalsIndex + 1)));
    } catch (UserException e) {
      if (!SecretMasker.isSecretName(columnName)) {
        throw e;
      }
      // The message of e quotes the secret.
      throw OptionConverters.createInvalidValueException(
          "--where", ColumnCondition.maskText(text), "a regular expression");
    }
  }

  private static List<Pattern> compilePatterns(String option, List<String> regexes) {
    return regexes.stream().map(regex -> OptionConverters.compilePattern(option, regex)).toList();
  }

  /**
   * Parses REGEX=NAME. Both parts may contain "=", as in /item\?id=\d+=/item?id=N. If NAME repeats
   * the first key of REGEX, the separator is the middle "="; otherwise it is the last.
   */
  private static LabelFilter.GroupingRule parseGroupRule(String text) {
    int[] equalsIndexes =
        IntStream.range(0, text.length()).filter(index -> text.charAt(index) == '=').toArray();
    if (equalsIndexes.length == 0 || equalsIndexes[0] == 0 || text.endsWith("=")) {
      throw OptionConverters.createInvalidValueException(
          "--group", text, "auto or REGEX=NAME, as in '/item/\\d+=/item/{id}'");
    }
    int middleIndex = equalsIndexes[equalsIndexes.length / 2];
    String firstKey = text.substring(0, equalsIndexes[0]).replaceFirst("(?s).*\\W", "") + "=";
    boolean nameRepeatsKey =
        equalsIndexes.length % 2 == 1
            && firstKey.length() > 1
            && text.indexOf(firstKey, middleIndex + 1) > 0;
    int separatorIndex = nameRepeatsKey ? middleIndex : equalsIndexes[equalsIndexes.length - 1];
    String groupName =
        Normalizer.normalize(text.substring(separatorIndex + 1).strip(), Normalizer.Form.NFC);
    Pattern pattern = OptionConverters.compilePattern("--group", text.substring(0, separatorIndex));
    for (int undefinedGroupNumber = pattern.matcher("").groupCount() + 1;
        undefinedGroupNumber <= 9;
        undefinedGroupNumber++) {
      if (groupName.contains("$" + undefinedGroupNumber)) {
        throw OptionConverters.createInvalidValueException(
            "--group", text, "a pattern with a group for $" + undefinedGroupNumber);
      }
    }
    return new LabelFilter.GroupingRule(pattern, groupName);
  }
}
