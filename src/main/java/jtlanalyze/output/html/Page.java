package jtlanalyze.output.html;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import jtlanalyze.chart.Chart;
import jtlanalyze.chart.TimeAxis;
import jtlanalyze.output.document.FindingItem;
import org.jspecify.annotations.Nullable;

/**
 * The input of the templates in src/main/jte.
 *
 * @param headerBlocks the blocks before the first section
 * @param isSelfContained whether the page is one file, and so has no links to other files
 * @param imageUrlResolver returns the URL of a chart's image, or null if it has none
 */
public record Page(
    String title,
    List<PageBlock> headerBlocks,
    List<PageSection> sections,
    List<Chart> charts,
    boolean isSelfContained,
    Function<Chart, @Nullable String> imageUrlResolver) {
  /** Matches a URL that a browser would resolve against the directory of the page. */
  private static final Pattern RELATIVE_URL_START = Pattern.compile("[\\w.%~#-]+(/|$)");

  /** Returns the href for {@code link}, or null if it is null or its target is not available. */
  public @Nullable String resolveLink(@Nullable String link) {
    if (link == null || (isSelfContained && !link.startsWith("#"))) {
      return null;
    }
    // A file name such as "javascript:x" must not become the scheme.
    return RELATIVE_URL_START.matcher(link).lookingAt() ? link : "./" + link;
  }

  /**
   * Returns the chart of {@code finding}. If the page lacks it, returns the first time chart for a
   * finding with a time range, or else null.
   */
  public @Nullable Chart findChart(FindingItem finding) {
    return charts.stream()
        .filter(chart -> chart.name().equals(finding.chartName()))
        .findFirst()
        .or(
            () ->
                charts.stream()
                    .filter(chart -> finding.timeRange() != null)
                    .filter(chart -> chart.plot().xAxis() instanceof TimeAxis)
                    .findFirst())
        .orElse(null);
  }

  /** Returns the sections that have content in this kind of page. */
  public List<PageSection> listVisibleSections() {
    return sections.stream()
        .filter(section -> section.blocks().stream().anyMatch(this::isVisible))
        .toList();
  }

  public boolean isVisible(PageBlock block) {
    return !(isSelfContained && block instanceof PageBlock.Links);
  }

  String renderMarkup() {
    StringOutput output = new StringOutput();
    TemplateEngine.createPrecompiled(
            null, ContentType.Html, null, "jtlanalyze.output.html.templates")
        .render("page.jte", Map.of("page", this), output);
    return output.toString();
  }
}
