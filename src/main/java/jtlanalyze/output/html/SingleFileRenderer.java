package jtlanalyze.output.html;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import jtlanalyze.chart.Chart;
import jtlanalyze.concurrent.AsyncJob;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.output.JsonOutput;
import org.jspecify.annotations.Nullable;

/** Renders a page with its style sheet, script, data and images embedded. */
final class SingleFileRenderer {
  private final ExecutionContext context;
  private final Map<String, AsyncJob<Optional<String>>> imageJobsByChartName =
      new LinkedHashMap<>();

  /** Starts to render the images of {@code grids}. */
  SingleFileRenderer(ExecutionContext context, List<PageBlock.ChartGrid> grids) {
    this.context = context;
    for (PageBlock.ChartGrid grid : grids) {
      for (Chart chart : grid.charts()) {
        imageJobsByChartName.put(
            chart.name(),
            context.startJob(
                () ->
                    grid.chartWriter()
                        .renderPng(chart)
                        .map(
                            png ->
                                "data:image/png;base64,"
                                    + Base64.getEncoder().encodeToString(png))));
      }
    }
  }

  /** Returns the data: URL of the image of {@code chart}, or null if it cannot be rendered. */
  @Nullable String awaitImageUrl(Chart chart) {
    return requireNonNull(imageJobsByChartName.get(chart.name())).awaitResult().orElse(null);
  }

  String renderPage(Page page, PageData data) {
    String dataScript = data.renderScript(page).renderToString();
    List<String> partElements =
        context.mapInParallel(
            List.copyOf(data.getPartsByName().entrySet()),
            part ->
                "<script type=\"application/gzip\" data-part=\""
                    + part.getKey()
                    + "\">"
                    + encodePart(part.getValue())
                    + "</script>\n");
    AsyncJob.runPendingJobs(List.copyOf(imageJobsByChartName.values()));
    String markup = page.renderMarkup();
    int headEndIndex = markup.indexOf("</head>");
    int bodyEndIndex = markup.lastIndexOf("</body>");
    return escapeMarkup(markup.substring(0, headEndIndex))
        + ("<style>\n" + PageAssets.STYLE_SHEET + "</style>\n")
        + escapeMarkup(markup.substring(headEndIndex, bodyEndIndex))
        + String.join("", partElements)
        + ("<script>\n" + dataScript + "</script>\n")
        + ("<script>\n" + PageAssets.SCRIPT + "</script>\n")
        + markup.substring(bodyEndIndex);
  }

  /**
   * The page is written to standard output. Character references preserve it if a shell converts
   * the encoding, and prevent a CI runner from parsing "##" or "::" in a label as a command.
   */
  private static String escapeMarkup(String markup) {
    StringBuilder escapedMarkup = new StringBuilder(markup.length());
    int copiedLength = 0;
    int previousCodePoint = 0;
    for (int i = 0; i < markup.length(); ) {
      int codePoint = markup.codePointAt(i);
      int endIndex = i + Character.charCount(codePoint);
      if (codePoint > 127
          || (codePoint == previousCodePoint && (codePoint == '#' || codePoint == ':'))) {
        escapedMarkup
            .append(markup.substring(copiedLength, i))
            .append("&#")
            .append(codePoint)
            .append(';');
        copiedLength = endIndex;
      }
      previousCodePoint = codePoint;
      i = endIndex;
    }
    return escapedMarkup.append(markup.substring(copiedLength)).toString();
  }

  private static String encodePart(JsonOutput.FieldWriter fields) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Writer out =
        new BufferedWriter(new OutputStreamWriter(new GZIPOutputStream(bytes), US_ASCII))) {
      JsonOutput.renderScriptSafeLine(fields).writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }
}
