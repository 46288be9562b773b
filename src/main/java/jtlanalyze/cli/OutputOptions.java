package jtlanalyze.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jtlanalyze.cli.config.InvalidOptionException;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.model.ReportMetadata;
import jtlanalyze.output.TextContent;
import jtlanalyze.output.document.TextDocumentWriter;
import jtlanalyze.output.format.OutputFormat;
import jtlanalyze.service.ServiceResult;
import jtlanalyze.text.TextSanitizer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** Options for the output format and the report directory. */
final class OutputOptions {
  static final String HEADING = "%nOutput:%n";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "The report directory (default: the input's name plus -report).")
  @Nullable Path outputDirectory;

  @Option(names = "--no-report", description = "Do not write the report directory.")
  boolean noReport;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "The format of standard output: text (default), json, markdown, csv, html (one self-contained page), or gitlab (its load performance report).")
  OutputFormat format = OutputFormat.TEXT;

  @Option(
      names = "--title",
      paramLabel = "TEXT",
      description = "The report's title (default: the input's name).")
  @Nullable String title;

  @Option(
      names = "--meta",
      paramLabel = "KEY=VALUE",
      description = "Show this in the report, and store it under \"meta\" in the JSON. Repeatable.")
  List<String> metadataEntries = new ArrayList<>();

  /**
   * Returns {@code settings} with the entries of {@code --meta}. A repeated key uses its last
   * value.
   */
  AnalysisSettings applyMetadata(AnalysisSettings settings) {
    Map<String, String> valuesByKey = new LinkedHashMap<>();
    for (String entry : metadataEntries) {
      String[] keyAndValue = entry.split("=", 2);
      if (keyAndValue.length < 2 || keyAndValue[0].isBlank()) {
        throw OptionConverters.createInvalidValueException(
            "--meta", entry, "KEY=VALUE, such as build=123");
      }
      valuesByKey.put(keyAndValue[0].strip(), keyAndValue[1]);
    }
    return settings.withMetadata(new ReportMetadata(valuesByKey));
  }

  /** Returns the file name without extensions: "results" for "dir/results.jtl.gz". */
  static String getBaseName(String path) {
    String fileName =
        path.equals("-")
            ? "stdin"
            : String.valueOf(Path.of(path).toAbsolutePath().normalize().getFileName());
    return fileName.replaceFirst("(?<=.)(\\.[A-Za-z][A-Za-z0-9]{1,3})+$", "");
  }

  /** Returns the base name of a comparison's report directory. */
  static String getBaseName(String baselinePath, String candidatePath) {
    return getBaseName(baselinePath) + "-vs-" + getBaseName(candidatePath);
  }

  static Path getDefaultDirectory(String baseName) {
    return Path.of(baseName + "-report");
  }

  /** Returns the instance that stores the values of {@code spec}, if it has these options. */
  static Optional<OutputOptions> findInCommand(CommandSpec spec) {
    OptionSpec option = spec.findOption("--output");
    try {
      return option != null && option.scope().get() instanceof OutputOptions options
          ? Optional.of(options)
          : Optional.empty();
    } catch (Exception e) {
      throw new IllegalStateException("cannot access the value of --output", e);
    }
  }

  /** For commands other than the analysis of one test. */
  void rejectGitlabFormat() {
    if (format == OutputFormat.GITLAB) {
      throw new InvalidOptionException(
          "--format", "gitlab", "text, json, markdown, csv or html in this command");
    }
  }

  /** Returns the report directory, or null if {@code noReport} is set. */
  @Nullable Path resolveOutputDirectory(String defaultBaseName) {
    return noReport
        ? null
        : requireNonNullElse(outputDirectory, getDefaultDirectory(defaultBaseName));
  }

  /**
   * Prints {@code result} in {@code format}, and the path and {@code contents} of its directory.
   */
  void printReport(
      Console console, ServiceResult<?> result, @Nullable Path directory, String contents) {
    // On a terminal, omit the warnings: stderr prints them directly below.
    console.printContent(
        format.renderReport(
            result.report(),
            new OutputFormat.Options(
                console.createTextStyle(directory != null),
                !console.isTerminal(),
                result.pageOptions())));
    if (directory != null) {
      printReportPath(console, directory, contents);
    }
  }

  /** Prints the report path: to stdout if {@code format} is {@code TEXT}, otherwise to stderr. */
  private void printReportPath(Console console, Path directory, String contents) {
    String line =
        "Report: " + TextSanitizer.sanitizeLine(directory.resolve("index.html").toString());
    if (format == OutputFormat.TEXT) {
      TextDocumentWriter contentsNote = new TextDocumentWriter(console.createTextStyle(true));
      contentsNote.writeNote("Other files: " + contents + ".");
      console.printContent(TextContent.of("\n" + line + "\n" + contentsNote.renderText()));
    } else {
      console.printInfo(line);
    }
  }
}
