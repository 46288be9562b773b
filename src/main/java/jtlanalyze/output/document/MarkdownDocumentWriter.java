package jtlanalyze.output.document;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.text.CiCommandEscaper;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;

/**
 * Writes a document in GitHub and GitLab Markdown. Tables and lists are truncated so that the
 * document fits the 65,536-character limit of a pull request comment, the lowest limit among its
 * destinations.
 */
public final class MarkdownDocumentWriter implements DocumentWriter {
  private static final int MAX_DOCUMENT_LENGTH = 56_000;
  private static final int MAX_BLOCK_LENGTH = 20_000;
  private static final int MAX_CELL_LENGTH = 160;
  private static final int MAX_TEXT_LENGTH = 600;

  private final StringBuilder out = new StringBuilder();

  @Override
  public void writeTitle(String text, List<String> metadata) {
    out.append("## ").append(escapeText(text, MAX_CELL_LENGTH)).append("\n\n");
    writeNote(String.join(" · ", metadata));
  }

  @Override
  public void writeStatus(EvaluationStatus status, String headline) {
    String statusIcon =
        status == EvaluationStatus.PASSED ? "✅" : status == EvaluationStatus.FAILED ? "❌" : "⚠️";
    out.append("### ")
        .append(statusIcon)
        .append(' ')
        .append(escapeText(headline, MAX_TEXT_LENGTH))
        .append("\n\n");
  }

  @Override
  public void writeHeading(String text, String subtitle) {
    out.append("### ").append(escapeText(text, MAX_CELL_LENGTH));
    out.append(subtitle.isEmpty() ? "" : " (" + escapeText(subtitle, MAX_CELL_LENGTH) + ")")
        .append("\n\n");
  }

  @Override
  public void writeNote(String text) {
    if (!text.isEmpty()) {
      out.append(escapeText(text, MAX_TEXT_LENGTH)).append("\n\n");
    }
  }

  @Override
  public void writeBulletList(List<String> items) {
    appendLinesWithinLimit(items, 0, item -> "- " + escapeText(item, MAX_TEXT_LENGTH));
  }

  @Override
  public void writeTable(Table table) {
    out.append(formatRow(table.createHeaderRow())).append("\n|");
    table.headings().forEach(heading -> out.append(heading.numeric() ? " ---: |" : " :--- |"));
    out.append('\n');
    appendLinesWithinLimit(
        table.rows(), table.omittedRowCount(), MarkdownDocumentWriter::formatRow);
    writeNote(table.formatLegend());
  }

  @Override
  public int getRowLimit(int terminalRowLimit) {
    return terminalRowLimit * 3;
  }

  @Override
  public String renderText() {
    return CiCommandEscaper.escapeLineCommands(out.toString().stripTrailing()) + "\n";
  }

  private <T> void appendLinesWithinLimit(
      List<T> items, int omittedCount, Function<T, String> lineFormatter) {
    int lengthLimit = Math.min(MAX_DOCUMENT_LENGTH, out.length() + MAX_BLOCK_LENGTH);
    int writtenCount = 0;
    while (writtenCount < items.size() && out.length() < lengthLimit) {
      out.append(lineFormatter.apply(items.get(writtenCount++))).append('\n');
    }
    out.append('\n');
    int totalOmittedCount = omittedCount + items.size() - writtenCount;
    writeNote(
        totalOmittedCount == 0
            ? ""
            : "… and " + NumberFormatter.formatInteger(totalOmittedCount) + " more");
  }

  private static String formatRow(List<Cell> cells) {
    return cells.stream()
        .map(cell -> escapeText(cell.formatWithMarker(), MAX_CELL_LENGTH))
        .collect(joining(" | ", "| ", " |"));
  }

  /**
   * Truncates {@code text} to {@code maxLength} and escapes markup, autolinks, mentions, issue
   * references and math expressions.
   */
  private static String escapeText(String text, int maxLength) {
    String line = TextSanitizer.sanitizeDocumentLine(TextSanitizer.truncateText(text, maxLength));
    StringBuilder escapedText = new StringBuilder();
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      boolean triggersAutolink =
          line.startsWith("://", i) || (i >= 3 && line.startsWith("www.", i - 3));
      switch (c) {
        case '<' -> escapedText.append("&lt;");
        case '>' -> escapedText.append("&gt;");
        case '&' -> escapedText.append("&amp;");

        default ->
            escapedText
                .append(triggersAutolink || "\\`*_[]|~#$!".indexOf(c) >= 0 ? "\\" : "")
                .append(c);
      }
      // References are detected after unescaping, so a zero-width space is required.
      if (isReferencePrefixEnd(line, i)) {
        escapedText.append("&#8203;");
      }
    }
    return escapedText.toString();
  }

  /** Returns whether {@code index} is the end of the prefix in @user, #1, !1 or GH-1. */
  private static boolean isReferencePrefixEnd(String line, int index) {
    char c = line.charAt(index);
    boolean precedesDigit = index + 1 < line.length() && Character.isDigit(line.charAt(index + 1));
    return c == '@'
        || (precedesDigit
            && (c == '#' || c == '!' || line.regionMatches(true, index - 2, "GH-", 0, 3)));
  }
}
