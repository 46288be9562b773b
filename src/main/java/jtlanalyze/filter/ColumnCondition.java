package jtlanalyze.filter;

import java.util.regex.Pattern;
import jtlanalyze.model.OriginColumn;
import jtlanalyze.text.SecretMasker;

/**
 * Selects the rows in which {@code pattern} matches the entire value of a column, or, if {@code
 * isNegated}, those in which it does not.
 *
 * @param columnName a standard column, a sample variable or an {@link OriginColumn}
 */
public record ColumnCondition(String columnName, boolean isNegated, Pattern pattern) {
  private static final String MASK = "***";

  /** Masks the secrets in {@code text}, which has the form COLUMN=REGEX or COLUMN!=REGEX. */
  public static String maskText(String text) {
    String prefix = text.substring(0, text.indexOf('=') + 1);
    return prefix
        + (SecretMasker.isSecretName(prefix.replaceFirst("!?=$", "").strip())
            ? MASK
            : SecretMasker.maskPattern(text.substring(prefix.length())));
  }

  public boolean matchesValue(String value) {
    return pattern.matcher(value).matches() != isNegated;
  }

  FilterTerm createTerm() {
    return new FilterTerm(
        FilterTerm.Type.WHERE, columnName + (isNegated ? "!=" : "=") + pattern.pattern());
  }
}
