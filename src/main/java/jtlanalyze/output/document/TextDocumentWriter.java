package jtlanalyze.output.document;

import java.util.ArrayList;
import java.util.List;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.output.TextContent;
import jtlanalyze.output.document.TextStyle.AnsiColor;
import jtlanalyze.text.CiCommandEscaper;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;
import org.jspecify.annotations.Nullable;

/** Writes a plain text document for a terminal or a file. */
public final class TextDocumentWriter implements DocumentWriter {
  /**
   * The content before {@code out}, in whole lines. A table's rows are formatted as they are
   * written.
   */
  private final List<TextContent> parts = new ArrayList<>();

  private final StringBuilder out = new StringBuilder();
  private final TextStyle style;

  public TextDocumentWriter(TextStyle style) {
    this.style = style;
  }

  @Override
  public void writeTitle(String text, List<String> metadata) {
    writeParagraph("", "", text, AnsiColor.BOLD);
    writeParagraph("", "", String.join(" · ", metadata), null);
  }

  @Override
  public void writeStatus(EvaluationStatus status, String headline) {
    out.append('\n');
    writeParagraph(
        "", "", headline, status == EvaluationStatus.PASSED ? AnsiColor.SUCCESS : AnsiColor.ERROR);
  }

  @Override
  public void writeHeading(String text, String subtitle) {
    String subtitleSuffix = subtitle.isEmpty() ? "" : " (" + subtitle + ")";
    out.append('\n');
    if (DisplayWidth.measureText(text + subtitleSuffix) <= style.width()) {
      out.append(style.applyColor(AnsiColor.BOLD, TextSanitizer.sanitizeLine(text)))
          .append(style.applyColor(AnsiColor.FAINT, TextSanitizer.sanitizeLine(subtitleSuffix)))
          .append('\n');
    } else {
      writeParagraph("", "", text + subtitleSuffix, AnsiColor.BOLD);
    }
  }

  @Override
  public void writeNote(String text) {
    writeParagraph("  ", "  ", text, AnsiColor.FAINT);
  }

  @Override
  public void writeBulletList(List<String> items) {
    items.forEach(item -> writeParagraph("  • ", "    ", item, null));
  }

  @Override
  public void writeTable(Table table) {
    TextTableRenderer renderer = new TextTableRenderer(table, style);
    endPart();
    parts.add(renderer);
    writeOmittedRowCount(table);
    writeNote(renderer.formatLegend());
  }

  @Override
  public int getRowLimit(int terminalRowLimit) {
    return style.getRowLimit(terminalRowLimit);
  }

  @Override
  public String renderText() {
    return renderContent().renderToString();
  }

  /** As {@link #renderText}, but streams the rows of tables. */
  public TextContent renderContent() {
    endPart();
    List<TextContent> writtenParts = List.copyOf(parts);
    return writer -> {
      for (TextContent part : writtenParts) {
        part.writeTo(writer);
      }
    };
  }

  /**
   * Writes a {@code table} of numeric columns followed by two long text columns. The last column is
   * written below the preceding one.
   */
  public void writeWrappedTable(Table table) {
    new WrappedTableRenderer(table, style).writeTo(out);
    writeOmittedRowCount(table);
  }

  /** Writes {@code lines} indented, without wrapping or escaping. */
  public void writePreformattedLines(List<String> lines) {
    lines.forEach(line -> out.append("  ").append(line).append('\n'));
  }

  private void endPart() {
    parts.add(TextContent.of(CiCommandEscaper.escapeLineCommands(out.toString())));
    out.setLength(0);
  }

  private void writeParagraph(
      String firstLineIndent, String indent, String text, @Nullable AnsiColor color) {
    String prefix = firstLineIndent;
    for (String line :
        DisplayWidth.wrapText(TextSanitizer.sanitizeLine(text), style.width() - indent.length())) {
      out.append(prefix).append(color == null ? line : style.applyColor(color, line)).append('\n');
      prefix = indent;
    }
  }

  private void writeOmittedRowCount(Table table) {
    writeNote(
        table.omittedRowCount() > 0
            ? "… and " + NumberFormatter.formatInteger(table.omittedRowCount()) + " more"
            : "");
  }
}
