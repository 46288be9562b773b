package jtlanalyze.output.format;

import jtlanalyze.output.TextContent;
import jtlanalyze.output.document.DocumentWriter;
import jtlanalyze.output.document.TextDocumentWriter;
import jtlanalyze.output.document.TextStyle;
import jtlanalyze.output.html.HtmlDocumentWriter;
import jtlanalyze.output.html.PageOptions;

/** The content of a command's result, which every {@link OutputFormat} can render. */
public interface Report {
  /** Renders the report with {@code writer}, which must be empty. */
  TextContent renderDocument(DocumentWriter writer, boolean includeWarnings);

  /** Renders plain text; an override can add plots that other documents lack. */
  default TextContent renderText(TextStyle style, boolean includeWarnings) {
    return renderDocument(new TextDocumentWriter(style), includeWarnings);
  }

  /** Renders a self-contained HTML page; an override can add charts. */
  default TextContent renderPage(PageOptions options) {
    return renderDocument(new HtmlDocumentWriter(), true);
  }

  TextContent renderJson();

  TextContent renderCsv();

  /** Renders GitLab's load performance report, which describes one test. */
  default TextContent renderGitlabReport() {
    throw new UnsupportedOperationException("only the report of one test has the GitLab format");
  }
}
