package jtlanalyze.service;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import jtlanalyze.input.InputSource;
import jtlanalyze.input.archive.DirectoryWalker;
import jtlanalyze.input.archive.InputNames;
import jtlanalyze.output.ReportDirectory;

/** Finds the files of a history, each of which is one run. */
final class TrendInputScanner {
  static final String SUMMARY_FILE_NAME = "summary.json";

  /** A file that may be a run. If {@code isRequired}, an unsupported format is an error. */
  record RunFile(InputSource input, boolean isRequired) {
    boolean isJson() {
      return input.name().toLowerCase(Locale.ROOT).endsWith(".json");
    }
  }

  private final Map<Path, Boolean> isReportByDirectory = new HashMap<>();

  private TrendInputScanner() {}

  /**
   * Lists summaries first, so that a run's summary represents it if its result file is also
   * present.
   */
  static List<RunFile> findRunFiles(List<Path> roots) {
    TrendInputScanner scanner = new TrendInputScanner();
    DirectoryWalker walker = new DirectoryWalker();
    List<RunFile> files = new ArrayList<>();
    for (Path root : roots) {
      if (!Files.isDirectory(root)) {
        files.add(new RunFile(InputSource.of(root), true));
        continue;
      }
      // The empty path is the working directory, without a "./" prefix in names.
      for (DirectoryWalker.FileEntry entry :
          walker.listFiles(root.toString().equals(".") ? Path.of("") : root)) {
        Path path = Path.of(entry.input().name());
        boolean isRequired =
            InputNames.isRequired(entry.relativePath()) || path.endsWith(SUMMARY_FILE_NAME);
        if (!InputNames.isErrorOrTraceFile(entry.relativePath())
            && !entry.relativePath().contains(ReportDirectory.MANIFEST_FILE_NAME)
            && (isRequired || !scanner.isGeneratedFile(path))) {
          files.add(new RunFile(entry.input(), isRequired));
        }
      }
    }
    files.sort(Comparator.comparing(file -> !file.isJson()));
    return files;
  }

  /** Returns the file of {@code path}, which may be a report directory. */
  static Path resolveRunFile(Path path) {
    return Files.isDirectory(path) ? path.resolve(SUMMARY_FILE_NAME) : path;
  }

  /**
   * A report directory may also contain other runs, but only as direct children whose names differ
   * from those of generated files.
   */
  private boolean isGeneratedFile(Path file) {
    Path directory = requireNonNull(file.toAbsolutePath().getParent());
    if (isReportDirectory(directory)) {
      return String.valueOf(file.getFileName())
          .matches(
              ".*\\.(html|md|txt)|junit\\.xml|(statistics|comparison|index|trend)\\.(csv|json)");
    }
    Path parent = directory.getParent();
    return parent != null
        && String.valueOf(directory.getFileName()).matches("assets|charts|data")
        && isReportDirectory(parent);
  }

  private boolean isReportDirectory(Path directory) {
    return isReportByDirectory.computeIfAbsent(
        directory,
        unused ->
            Files.exists(directory.resolve("report.txt"))
                && Files.exists(directory.resolve("summary.md")));
  }
}
