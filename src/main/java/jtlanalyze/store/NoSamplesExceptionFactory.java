package jtlanalyze.store;

import static java.util.stream.Collectors.joining;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.filter.FilterTerm;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.model.OriginColumn;
import jtlanalyze.model.SampleOrigin;
import jtlanalyze.model.TimeRange;
import jtlanalyze.text.TextSanitizer;
import jtlanalyze.text.TimeFormatter;
import org.jspecify.annotations.Nullable;

/** Explains why a filter selects no samples, with examples of what the results contain. */
public final class NoSamplesExceptionFactory {
  private static final int MAX_EXAMPLE_COUNT = 10;

  private NoSamplesExceptionFactory() {}

  /** {@code timeRange} covers the unfiltered samples; null if it is unknown. */
  public static UserException createException(
      SampleSelector selector, @Nullable TimeRange timeRange, ZoneId zone) {
    SampleFilter filter = selector.getFilter();
    if (filter.listTerms().isEmpty()) {
      return new UserException("there are no samples, only transactions in which nothing ran.");
    }
    boolean hasNameFilter = !filter.labelFilter().listTerms().isEmpty();
    List<String> contentDescriptions = new ArrayList<>();
    if (hasNameFilter || !filter.hasTimeFilter()) {
      contentDescriptions.add("the labels " + formatExamples(selector.labels.getExampleLabels()));
    }
    if (!filter.labelFilter().threadGroupPatterns().isEmpty()) {
      contentDescriptions.add(
          "the thread groups "
              + formatExamples(
                  selector.origins.getOrigins().stream()
                      .map(SampleOrigin::getPrefixedThreadGroup)
                      .distinct()
                      .toList()));
    }
    for (OriginColumn column : OriginColumn.values()) {
      if (filter.listConditionColumns().contains(column.toString())) {
        contentDescriptions.add(
            "the "
                + column
                + "s "
                + formatExamples(
                    selector.origins.getOrigins().stream()
                        .map(column::getValue)
                        .distinct()
                        .toList()));
      }
    }
    if (timeRange != null && filter.hasTimeFilter()) {
      contentDescriptions.add(
          "samples from "
              + TimeFormatter.formatDateTime(timeRange.startMs(), zone)
              + " to "
              + TimeFormatter.formatDateTime(timeRange.endMs(), zone)
              + " ("
              + TimeFormatter.formatDuration(timeRange.getDurationMs())
              + ")");
    }
    return new UserException(
        "no samples match "
            + FilterTerm.formatTerms(filter.listTerms())
            + (hasNameFilter || !filter.conditions().isEmpty()
                ? ". A pattern must match a whole name or value"
                : "")
            + ".\nThe results have "
            + String.join("; ", contentDescriptions)
            + ".");
  }

  private static String formatExamples(List<String> names) {
    String examples =
        names.stream()
            .sorted()
            .limit(MAX_EXAMPLE_COUNT)
            .map(TextSanitizer::quoteValue)
            .collect(joining(", "));
    return names.size() > MAX_EXAMPLE_COUNT ? examples + " and more" : examples;
  }
}
