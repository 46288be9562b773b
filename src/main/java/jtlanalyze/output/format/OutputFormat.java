package jtlanalyze.output.format;

import java.util.Set;
import java.util.function.BiFunction;
import jtlanalyze.chart.ChartSize;
import jtlanalyze.output.ChartFileWriter;
import jtlanalyze.output.TextContent;
import jtlanalyze.output.document.DocumentWriter;
import jtlanalyze.output.document.MarkdownDocumentWriter;
import jtlanalyze.output.document.TextStyle;
import jtlanalyze.output.html.PageOptions;

/**
 * The values of {@code --format}. A new document format is a {@link DocumentWriter} and a constant.
 */
@SuppressWarnings("ImmutableEnumChecker") // The renderers are stateless.
public enum OutputFormat {
  TEXT((report, options) -> report.renderText(options.style(), options.includeWarnings())),
  JSON((report, options) -> report.renderJson()),
  MARKDOWN((report, options) -> report.renderDocument(new MarkdownDocumentWriter(), true)),
  CSV((report, options) -> report.renderCsv()),
  GITLAB((report, options) -> report.renderGitlabReport()),
  HTML((report, options) -> report.renderPage(options.pageOptions()));

  /** {@code style} and {@code includeWarnings} apply to TEXT, and {@code pageOptions} to HTML. */
  public record Options(TextStyle style, boolean includeWarnings, PageOptions pageOptions) {}

  private final BiFunction<Report, Options, TextContent> renderer;

  OutputFormat(BiFunction<Report, Options, TextContent> renderer) {
    this.renderer = renderer;
  }

  /** Renders {@code report} for a file, without charts. */
  public TextContent renderReport(Report report) {
    PageOptions pageOptions = new PageOptions(new ChartFileWriter(ChartSize.DEFAULT), Set.of());
    return renderReport(report, new Options(TextStyle.UNTRUNCATED, true, pageOptions));
  }

  public TextContent renderReport(Report report, Options options) {
    return renderer.apply(report, options);
  }
}
