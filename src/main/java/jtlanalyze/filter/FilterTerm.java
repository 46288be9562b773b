package jtlanalyze.filter;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;
import jtlanalyze.text.SecretMasker;
import jtlanalyze.text.TextSanitizer;
import org.jspecify.annotations.Nullable;

/**
 * One criterion of a {@link SampleFilter}, as reports display it and summary.json stores it. This
 * is the only class that formats a filter, and it masks secrets. Terms are equal by value.
 */
public final class FilterTerm {
  /** The kind of criterion, with its command-line option. */
  public enum Type {
    GROUP("--group"),
    INCLUDE("--include"),
    EXCLUDE("--exclude"),
    THREAD_GROUP("--thread-group"),
    WHERE("--where"),
    NO_SUB_RESULTS("--no-subresults"),
    RUN("--run"),
    FROM("--from"),
    TO("--to");

    private final String option;

    Type(String option) {
      this.option = option;
    }

    public boolean isTimeBound() {
      return this == FROM || this == TO;
    }
  }

  private final Type type;
  private final String argument;

  /** A {@link TimeBound}, or else {@code argument}. */
  private final Object value;

  FilterTerm(Type type, String argument) {
    this.type = type;
    this.argument =
        type == Type.WHERE
            ? ColumnCondition.maskText(argument)
            : SecretMasker.maskPattern(argument);
    value =
        requireNonNullElse(type.isTimeBound() ? TimeBound.parse(argument) : null, this.argument);
  }

  /** Parses the result of {@link #toString}. Throws IllegalArgumentException for other text. */
  public static FilterTerm parse(String text) {
    for (Type type : Type.values()) {
      if (text.equals(type.option) || text.startsWith(type.option + " ")) {
        return new FilterTerm(
            type, text.substring(Math.min(text.length(), type.option.length() + 1)));
      }
    }
    throw new IllegalArgumentException("unknown filter " + TextSanitizer.quoteValue(text));
  }

  /** Formats {@code terms} as they would be written on a command line. */
  public static String formatTerms(List<FilterTerm> terms) {
    return terms.stream().map(FilterTerm::toString).collect(joining(" "));
  }

  public Type getType() {
    return type;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FilterTerm term && type == term.type && value.equals(term.value);
  }

  @Override
  public int hashCode() {
    return Objects.hash(type, value);
  }

  /** Returns the option and its masked argument, such as "--from 10s". */
  @Override
  public String toString() {
    return type == Type.NO_SUB_RESULTS ? type.option : type.option + " " + argument;
  }
}
