package jtlanalyze.service;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.archive.ArchiveWalker;
import jtlanalyze.input.archive.DirectoryWalker;
import jtlanalyze.input.archive.DirectoryWalker.FileEntry;
import jtlanalyze.input.archive.InputEntry;
import jtlanalyze.input.archive.InputNames;
import jtlanalyze.model.DataLoss;
import jtlanalyze.output.ReportDirectory;
import org.jspecify.annotations.Nullable;

/** Finds candidate result files under the given paths. File contents are validated later. */
final class InputFileScanner {
  private static final int MAX_DIRECTORY_NAME_LENGTH = 80;

  /** Matches generated report files, which could be misidentified as result files. */
  private static final Pattern REPORT_FILE_PATTERN =
      Pattern.compile(
          "(?s)(.*/)?(data/[^/]*\\.csv|(statistics|comparison|index|trend)\\.csv|report\\.txt|junit\\.xml"
              + "|[^/]*\\.(png|html|css|js|json|md|jtl-analyze))");

  /** A file, an archive entry or a failure, as {@link CandidateFile} describes them. */
  private record Listing(
      FileEntry file, int entryIndex, String name, @Nullable String failureMessage) {
    /** Returns the path from the root, with a slash after each directory and archive. */
    String getRelativePath() {
      return file.relativePath() + name.substring(file.input().name().length()).replace('!', '/');
    }
  }

  private final DirectoryWalker directoryWalker = new DirectoryWalker();
  private final Set<String> usedDirectoryNames = new HashSet<>();
  private final List<CandidateFile> candidates = new ArrayList<>();
  private final ExecutionContext context;
  private final GlobFilter globFilter;

  private InputFileScanner(ExecutionContext context, GlobFilter globFilter) {
    this.context = context;
    this.globFilter = globFilter;
  }

  static List<CandidateFile> findCandidates(
      ExecutionContext context, List<String> paths, GlobFilter globFilter) {
    InputFileScanner scanner = new InputFileScanner(context, globFilter);
    for (String path : paths) {
      Path root = Path.of(path);
      if (!Files.isDirectory(root) && !Files.isRegularFile(root)) {
        throw new UserException("cannot read " + path + ": no such file or directory");
      }
      scanner.scanRoot(root, paths.size() > 1);
    }
    return scanner.candidates;
  }

  private void scanRoot(Path root, boolean hasMultipleRoots) {
    // Use the empty path for the working directory, so that names have no "./" prefix.
    List<FileEntry> files =
        directoryWalker.listFiles(root.toString().equals(".") ? Path.of("") : root);
    List<Listing> listings =
        context.mapInParallel(files, InputFileScanner::listEntries).stream()
            .flatMap(List::stream)
            .sorted(Comparator.comparing(Listing::getRelativePath))
            .toList();
    Map<String, Set<String>> fileNamesByDirectory = new HashMap<>();
    Set<FileEntry> selectedFiles = new HashSet<>();
    for (Listing listing : listings) {
      String path = listing.getRelativePath();
      int nameIndex = path.lastIndexOf('/') + 1;
      fileNamesByDirectory
          .computeIfAbsent(path.substring(0, nameIndex), unused -> new HashSet<>())
          .add(path.substring(nameIndex));
      if (globFilter.matchesName(listing.name)) {
        selectedFiles.add(listing.file);
      }
    }
    for (Listing listing : listings) {
      // The data loss of an archive applies to every entry that is selected from it.
      boolean isSelected =
          globFilter.matchesName(listing.name)
              || (listing.failureMessage != null
                  && listing.name.equals(listing.file.input().name())
                  && selectedFiles.contains(listing.file));
      if (isSelected && !isGeneratedReportFile(listing.getRelativePath(), fileNamesByDirectory)) {
        candidates.add(
            new CandidateFile(
                listing.file.input(),
                listing.entryIndex,
                listing.name,
                listing.failureMessage,
                allocateReportDirectory(
                    hasMultipleRoots ? listing.name : listing.getRelativePath()),
                InputNames.isResultFile(listing.name)
                    || (!hasMultipleRoots && listing.name.equals(root.toString()))));
      }
    }
  }

  private static List<Listing> listEntries(FileEntry file) {
    List<Listing> listings = new ArrayList<>();
    String fileName = file.input().name();
    try {
      ArchiveWalker.walkInput(
          file.input(),
          new ArchiveWalker.Visitor() {
            private int entryCount;

            @Override
            public void visitEntry(InputEntry entry) {
              listings.add(new Listing(file, entryCount++, entry.getName(), null));
            }

            @Override
            public void visitDataLoss(DataLoss dataLoss) {
              listings.add(new Listing(file, -1, dataLoss.fileName(), dataLoss.formatMessage()));
            }
          });
    } catch (IOException e) {
      listings.add(new Listing(file, -1, fileName, CandidateFile.describeFailure(fileName, e)));
    }
    return listings;
  }

  /** Matches generated files only: a report directory may also contain result files. */
  private static boolean isGeneratedReportFile(
      String path, Map<String, Set<String>> fileNamesByDirectory) {
    if (path.contains(ReportDirectory.MANIFEST_FILE_NAME + "-new-")) {
      return true;
    }
    return REPORT_FILE_PATTERN.matcher(path).matches()
        && IntStream.rangeClosed(0, path.length())
            .filter(endIndex -> endIndex == 0 || path.charAt(endIndex - 1) == '/')
            .anyMatch(
                endIndex ->
                    isReportDirectory(
                        fileNamesByDirectory.getOrDefault(path.substring(0, endIndex), Set.of())));
  }

  /** Also checks visible files, because artifact uploads often omit the hidden manifest. */
  private static boolean isReportDirectory(Set<String> fileNames) {
    return fileNames.contains(ReportDirectory.MANIFEST_FILE_NAME)
        || (fileNames.contains("report.txt") && fileNames.contains("summary.md"));
  }

  private String allocateReportDirectory(String path) {
    String sanitizedPath = path.replaceAll("[^A-Za-z0-9_]+", "-");
    String baseName =
        sanitizedPath
            .substring(Math.max(0, sanitizedPath.length() - MAX_DIRECTORY_NAME_LENGTH))
            .replaceAll("^-|-$", "");
    String directoryName = baseName;
    // Compare in lower case, because some file systems are case-insensitive.
    for (int suffixNumber = 2;
        directoryName.isEmpty() || !usedDirectoryNames.add(directoryName.toLowerCase(Locale.ROOT));
        suffixNumber++) {
      directoryName = baseName + "_" + suffixNumber;
    }
    return "reports/" + directoryName;
  }
}
