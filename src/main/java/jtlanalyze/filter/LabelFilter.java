package jtlanalyze.filter;

import static java.util.Objects.requireNonNullElse;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jtlanalyze.model.SampleOrigin;
import jtlanalyze.text.SecretMasker;
import org.jspecify.annotations.Nullable;

/**
 * Rules that rename and filter labels. Each pattern must match an entire label.
 *
 * @param includePatterns empty to include all labels
 * @param threadGroupPatterns empty to include all thread groups
 * @param groupsIds whether {@link IdReplacer} renames the labels that no grouping rule matches
 */
public record LabelFilter(
    List<GroupingRule> groupingRules,
    List<Pattern> includePatterns,
    List<Pattern> excludePatterns,
    List<Pattern> threadGroupPatterns,
    boolean groupsIds) {
  /** The argument of --group that sets {@code groupsIds}. */
  public static final String AUTO_GROUPING = "auto";

  public static final LabelFilter NONE =
      new LabelFilter(List.of(), List.of(), List.of(), List.of());

  private static final Pattern GROUP_REFERENCE = Pattern.compile("\\$(\\d)");

  /** Renames labels that match {@code pattern} to {@code name}, where $1 is capture group 1. */
  public record GroupingRule(Pattern pattern, String name) {}

  /** Compiles {@code regex} in the Unicode normalization form of labels. */
  public static Pattern compilePattern(String regex) {
    return Pattern.compile(Normalizer.normalize(regex, Normalizer.Form.NFC), Pattern.DOTALL);
  }

  public LabelFilter(
      List<GroupingRule> groupingRules,
      List<Pattern> includePatterns,
      List<Pattern> excludePatterns,
      List<Pattern> threadGroupPatterns) {
    this(groupingRules, includePatterns, excludePatterns, threadGroupPatterns, false);
  }

  /**
   * Masks secrets in {@code label}, then applies {@code groupingRules}. Returns null if the label
   * is filtered out.
   */
  public @Nullable String resolveDisplayName(String label) {
    String maskedLabel = SecretMasker.maskName(label);
    String name = applyGroupingRules(maskedLabel);
    boolean isIncluded =
        includePatterns.isEmpty() || matchesAnyPattern(includePatterns, maskedLabel, name);
    return isIncluded && !matchesAnyPattern(excludePatterns, maskedLabel, name) ? name : null;
  }

  /** Matches the thread group of {@code origin} with and without its worker prefix. */
  public boolean matchesThreadGroup(SampleOrigin origin) {
    return threadGroupPatterns.isEmpty()
        || matchesAnyPattern(
            threadGroupPatterns, origin.getPrefixedThreadGroup(), origin.threadGroup());
  }

  public List<FilterTerm> listTerms() {
    List<FilterTerm> terms = new ArrayList<>();
    groupingRules.forEach(
        rule -> terms.add(new FilterTerm(FilterTerm.Type.GROUP, rule.pattern + "=" + rule.name)));
    if (groupsIds) {
      terms.add(new FilterTerm(FilterTerm.Type.GROUP, AUTO_GROUPING));
    }
    includePatterns.forEach(
        pattern -> terms.add(new FilterTerm(FilterTerm.Type.INCLUDE, pattern.pattern())));
    excludePatterns.forEach(
        pattern -> terms.add(new FilterTerm(FilterTerm.Type.EXCLUDE, pattern.pattern())));
    threadGroupPatterns.forEach(
        pattern -> terms.add(new FilterTerm(FilterTerm.Type.THREAD_GROUP, pattern.pattern())));
    return terms;
  }

  private String applyGroupingRules(String label) {
    for (GroupingRule rule : groupingRules) {
      Matcher matcher = rule.pattern.matcher(label);
      if (matcher.matches()) {
        return !rule.name.contains("$")
            ? rule.name
            : GROUP_REFERENCE
                .matcher(rule.name)
                .replaceAll(
                    reference -> {
                      int groupNumber = Integer.parseInt(reference.group(1));
                      return Matcher.quoteReplacement(
                          requireNonNullElse(matcher.group(groupNumber), ""));
                    });
      }
    }
    return groupsIds ? IdReplacer.replaceIds(label) : label;
  }

  private static boolean matchesAnyPattern(
      List<Pattern> patterns, String text, String alternativeText) {
    for (Pattern pattern : patterns) {
      if (pattern.matcher(text).matches()
          || (!alternativeText.equals(text) && pattern.matcher(alternativeText).matches())) {
        return true;
      }
    }
    return false;
  }
}
