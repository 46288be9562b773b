package jtlanalyze.output.document;

/**
 * Formatting options for plain text output.
 *
 * @param width the line width in terminal cells
 * @param truncationEnabled whether long tables and strings are truncated to fit
 */
public record TextStyle(int width, boolean colorEnabled, boolean truncationEnabled) {
  /** The style for files and pipes: no color and no truncation. */
  public static final TextStyle UNTRUNCATED = new TextStyle(120, false, false);

  /** The ANSI colors and text attributes, with their SGR codes. */
  public enum AnsiColor {
    BOLD("1"),
    FAINT("2"),
    SUCCESS("1;32"),
    ERROR("1;31"),
    WARNING("33"),
    BAR("36");

    private final String sgrCode;

    AnsiColor(String sgrCode) {
      this.sgrCode = sgrCode;
    }
  }

  public String applyColor(AnsiColor color, String text) {
    return colorEnabled ? "\u001b[" + color.sgrCode + "m" + text + "\u001b[0m" : text;
  }

  /**
   * Returns {@code terminalRowLimit} if truncation is enabled, otherwise {@code UNLIMITED_ROWS}.
   */
  public int getRowLimit(int terminalRowLimit) {
    return truncationEnabled ? terminalRowLimit : Table.UNLIMITED_ROWS;
  }
}
