package jtlanalyze.output;

import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.function.Consumer;
import jtlanalyze.text.CiCommandEscaper;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;
import org.jspecify.annotations.Nullable;

/** Writes all CSV output. The only class that depends on univocity's writer. */
public final class CsvOutput {
  private static final int MAX_FRACTION_DIGITS = 6;

  private static final int FLUSH_THRESHOLD_CHARS = 8192;

  private final Writer out;
  private final CsvWriter formatter = new CsvWriter(createSettings());
  private final StringBuilder pendingRows = new StringBuilder();

  /** Formats a row whose first field must be quoted, or else the line would be a CI command. */
  private @Nullable CsvWriter quotingFormatter;

  private CsvOutput(Writer out) {
    this.out = out;
  }

  private static CsvWriterSettings createSettings() {
    CsvWriterSettings settings = new CsvWriterSettings();
    settings.getFormat().setLineSeparator("\n");
    settings.setQuoteEscapingEnabled(true);
    settings.setQuotationTriggers(';', '\t');
    settings.setMaxCharsPerColumn(-1);
    settings.trimValues(false);
    return settings;
  }

  public static TextContent renderCsv(List<String> header, Consumer<CsvOutput> rowWriter) {
    return out -> {
      try {
        CsvOutput csv = new CsvOutput(out);
        csv.writeRow(header.toArray(String[]::new));
        rowWriter.accept(csv);
        csv.flushRows();
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
    };
  }

  /**
   * Sanitizes user-supplied {@code text} and prevents spreadsheet formula injection. CSV has no
   * escape sequences, so a CI command is altered, unless {@link #writeRow} can disable it by
   * quoting.
   */
  public static String escapeText(String text) {
    boolean hasFormulaPrefix = !text.isEmpty() && "=+-@\t".indexOf(text.charAt(0)) >= 0;
    int newlineIndex = text.indexOf('\n');
    int firstLineLength = newlineIndex < 0 ? text.length() : newlineIndex;
    return (hasFormulaPrefix ? "'" : "")
        + CiCommandEscaper.escapeInlineCommands(
            TextSanitizer.sanitizeDocumentText(text.substring(0, firstLineLength)))
        + (newlineIndex < 0 ? "" : TextSanitizer.sanitizeMultiline(text.substring(newlineIndex)));
  }

  /** Formats {@code value}; returns an empty string if it is NaN or infinite. */
  public static String formatNumber(double value) {
    return Double.isFinite(value) ? NumberFormatter.formatPlain(value, MAX_FRACTION_DIGITS) : "";
  }

  /** Writes {@code cells}, which are formatted by {@link #escapeText} or {@link #formatNumber}. */
  public void writeRow(String... cells) {
    pendingRows.append(formatRow(cells));
    endRow();
  }

  /**
   * Writes a row of {@code name}, x and y for each of {@code yValues} that is not NaN.
   * Performance-critical: only {@code name}, which is formatted by {@link #escapeText}, can need
   * quotes.
   */
  void writePointRows(String name, String[] formattedXValues, double[] yValues) {
    String prefix = formatRow(name, "");
    for (int i = 0; i < formattedXValues.length; i++) {
      if (!Double.isNaN(yValues[i])) {
        pendingRows.append(prefix).append(formattedXValues[i]).append(',');
        if (Double.isFinite(yValues[i])) {
          NumberFormatter.appendPlain(pendingRows, yValues[i], MAX_FRACTION_DIGITS);
        }
        endRow();
      }
    }
  }

  private String formatRow(String... cells) {
    if (!CiCommandEscaper.isLineCommand(cells[0])) {
      return formatter.writeRowToString(cells);
    }
    if (quotingFormatter == null) {
      CsvWriterSettings settings = createSettings();
      settings.quoteIndexes(0);
      quotingFormatter = new CsvWriter(settings);
    }
    return quotingFormatter.writeRowToString(cells);
  }

  private void endRow() {
    if (pendingRows.append('\n').length() >= FLUSH_THRESHOLD_CHARS) {
      flushRows();
    }
  }

  private void flushRows() {
    try {
      out.append(pendingRows);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    pendingRows.setLength(0);
  }
}
