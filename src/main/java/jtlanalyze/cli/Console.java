package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.InputSource;
import jtlanalyze.output.TextContent;
import jtlanalyze.output.document.TextStyle;
import jtlanalyze.text.TextSanitizer;

/**
 * The standard streams, with UTF-8 output.
 *
 * @param outColumns the terminal width, or 0 if {@code out} is not a terminal
 * @param errColumns the terminal width, or 0 if {@code err} is not a terminal
 */
record Console(
    InputStream in,
    Writer out,
    PrintWriter err,
    int outColumns,
    int errColumns,
    boolean colorEnabled) {
  /** Java cannot detect a terminal per stream, so the launcher sets system properties. */
  static Console createForProcess() {
    String noColor = requireNonNullElse(System.getenv("NO_COLOR"), "");
    return new Console(
        new FileInputStream(FileDescriptor.in),
        new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8)),
        new PrintWriter(
            new OutputStreamWriter(new FileOutputStream(FileDescriptor.err), UTF_8), true),
        Integer.getInteger("jtlanalyze.outColumns", 0),
        Integer.getInteger("jtlanalyze.errColumns", 0),
        noColor.isEmpty());
  }

  boolean isTerminal() {
    return outColumns > 0;
  }

  /** The style truncates output on a terminal, and also in a pipe if {@code hasFullReport}. */
  TextStyle createTextStyle(boolean hasFullReport) {
    return isTerminal()
        ? new TextStyle(Math.max(20, outColumns), colorEnabled, true)
        : new TextStyle(TextStyle.UNTRUNCATED.width(), false, hasFullReport);
  }

  /** Writes {@code content} to {@code out}. Returns false on a broken pipe, as after "| head". */
  boolean printContent(TextContent content) {
    try {
      content.writeTo(out);
      out.flush();
      return true;
    } catch (IOException e) {
      if (String.valueOf(e.getMessage()).contains("pipe")) {
        return false;
      }
      throw new UserException("cannot write to standard output", e);
    }
  }

  void printWarning(String message) {
    printDiagnostic("warning: ", TextStyle.AnsiColor.WARNING, message);
  }

  void printError(String message) {
    printDiagnostic("error: ", TextStyle.AnsiColor.ERROR, message);
  }

  /** Writes {@code message} to {@code err} without a severity prefix. */
  void printInfo(String message) {
    err.println(TextSanitizer.sanitizeMultiline(message));
  }

  private void printDiagnostic(String prefix, TextStyle.AnsiColor color, String message) {
    err.println(
        new TextStyle(errColumns, colorEnabled && errColumns > 0, false).applyColor(color, prefix)
            + TextSanitizer.sanitizeMultiline(message));
  }

  /** Returns the input for a command-line argument. The name "-" is standard input. */
  InputSource resolveInput(String name) {
    if (name.matches("[a-z]+") && !Files.exists(Path.of(name))) {
      throw new UserException(
          "cannot read "
              + name
              + ": no such file or directory. A command comes first, and is one of: "
              + String.join(", ", Main.SUBCOMMANDS)
              + ".");
    }
    return name.equals("-") ? InputSource.fromStandardInput(in) : InputSource.of(Path.of(name));
  }

  /** Prints {@code warnings}, then the {@code blockingIssues} that prevent a verdict. */
  void printDiagnostics(List<Diagnostic> warnings, List<Diagnostic> blockingIssues) {
    warnings.forEach(warning -> printWarning(warning.formatMessage()));
    blockingIssues.forEach(issue -> printError("no verdict: " + issue.formatMessage()));
  }
}
