package jtlanalyze.output;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Stream;
import jtlanalyze.diagnostic.UserException;
import org.apache.commons.io.file.PathUtils;

/**
 * An output directory in which a new report replaces the previous one. Files are written to a
 * staging directory and moved on {@link #commit}, so of several concurrent runs the last to commit
 * determines the complete report. A manifest lists the files that the next run may replace.
 */
public final class ReportDirectory implements ReportOutput, AutoCloseable {
  /** Lists the report's files. Its presence identifies a report directory. */
  public static final String MANIFEST_FILE_NAME = ReportManifest.FILE_NAME;

  private static final String BACKUP_DIRECTORY_NAME = MANIFEST_FILE_NAME + "-previous";

  private final Path outputDirectory;
  private final boolean replacesJmeterDashboard;
  private final boolean directoryExisted;
  private final StagingDirectory stagingDirectory;
  private final Set<String> stagedFiles = new ConcurrentSkipListSet<>();

  private boolean isDiscarded;

  private ReportDirectory(Path outputDirectory, boolean replacesJmeterDashboard)
      throws IOException {
    this.outputDirectory = outputDirectory;
    this.replacesJmeterDashboard = replacesJmeterDashboard;
    directoryExisted = Files.exists(outputDirectory);
    stagingDirectory = StagingDirectory.createInDirectory(outputDirectory);
  }

  /**
   * Opens {@code outputDirectory}. Throws {@link UserException} if it is not writable, or is
   * non-empty and has no manifest.
   */
  public static ReportDirectory openDirectory(Path outputDirectory) {
    return openDirectory(outputDirectory, false);
  }

  /**
   * Opens {@code outputDirectory}.
   *
   * @param replacesJmeterDashboard whether a dashboard of {@code jmeter -g} is treated as the
   *     previous report
   */
  public static ReportDirectory openDirectory(
      Path outputDirectory, boolean replacesJmeterDashboard) {
    if (outputDirectory.toString().isEmpty()) {
      throw new UserException("--output takes a directory name, not an empty string.");
    }
    try {
      ReportDirectory directory = new ReportDirectory(outputDirectory, replacesJmeterDashboard);
      try {
        directory.validateExistingFiles();
      } catch (IOException | RuntimeException e) {
        directory.close();
        throw e;
      }
      return directory;
    } catch (IOException e) {
      throw createWriteException(outputDirectory, e);
    }
  }

  /**
   * Moves the report in {@code outputDirectory} to a hidden backup directory, which the next commit
   * deletes. Call this after a run that failed without a report, so that CI cannot publish the
   * previous verdict as that run's.
   *
   * @param inputPaths the run's inputs, which are not moved; a directory resolves to its
   *     summary.json
   * @return the backup directory; empty if there was no report to move
   */
  public static Optional<Path> invalidateReport(Path outputDirectory, Collection<Path> inputPaths) {
    if (!ReportManifest.isPresent(outputDirectory)) {
      return Optional.empty();
    }
    try (ReportManifest manifest = ReportManifest.openLocked(outputDirectory)) {
      Set<Path> inputFiles = resolveInputFiles(inputPaths);
      Set<String> trackedFiles = manifest.readPaths();
      Set<String> retainedFiles = new TreeSet<>();
      Map<String, Path> sourcesByTarget = new TreeMap<>();
      for (String relativePath : trackedFiles) {
        Path file = outputDirectory.resolve(relativePath);
        if (relativePath.startsWith(BACKUP_DIRECTORY_NAME + "/")
            || inputFiles.contains(file.toRealPath())) {
          retainedFiles.add(relativePath);
        } else {
          // CI servers collect test results with recursive patterns such as **/*.xml.
          String suffix = relativePath.endsWith(".xml") ? ".bak" : "";
          sourcesByTarget.put(BACKUP_DIRECTORY_NAME + "/" + relativePath + suffix, file);
        }
      }
      if (sourcesByTarget.isEmpty()) {
        return Optional.empty();
      }
      replaceFiles(outputDirectory, manifest, trackedFiles, sourcesByTarget, retainedFiles);
      return Optional.of(outputDirectory.resolve(BACKUP_DIRECTORY_NAME));
    } catch (IOException e) {
      throw new UserException("cannot remove the previous report from " + outputDirectory, e);
    }
  }

  public Path getPath() {
    return outputDirectory;
  }

  @Override
  public void writeBytes(String relativePath, BinaryContent content) {
    stagedFiles.add(relativePath);
    try (OutputStream out =
        new BufferedOutputStream(
            createOutputStream(stagingDirectory.resolveFile(relativePath)), 64 * 1024)) {
      content.writeTo(out);
    } catch (IOException e) {
      throw createWriteException(outputDirectory, e);
    }
  }

  /**
   * Replaces the previous report's files with the staged files. A concurrent {@link #close} blocks
   * until this method returns.
   */
  public synchronized void commit() {
    if (isDiscarded) {
      return;
    }
    try (ReportManifest manifest = ReportManifest.openLocked(outputDirectory)) {
      // Read under the lock: another run may have committed since this one started.
      Set<String> previousFiles = manifest.readPaths();
      if (replacesJmeterDashboard) {
        previousFiles.addAll(JmeterDashboard.listFiles(outputDirectory));
      }
      Map<String, Path> sourcesByTarget = new TreeMap<>();
      stagedFiles.forEach(path -> sourcesByTarget.put(path, stagingDirectory.resolveFile(path)));
      replaceFiles(outputDirectory, manifest, previousFiles, sourcesByTarget, Set.of());
    } catch (IOException e) {
      throw createWriteException(outputDirectory, e);
    }
  }

  /** Discards uncommitted files. Idempotent and thread-safe. */
  @Override
  public synchronized void close() {
    if (isDiscarded) {
      return;
    }
    isDiscarded = true;
    try {
      stagingDirectory.close();
      if (!directoryExisted && PathUtils.isEmptyDirectory(outputDirectory)) {
        Files.delete(outputDirectory);
      }
    } catch (IOException e) {
      // The report is unaffected, and a later run deletes the staging directory.
    }
  }

  private synchronized OutputStream createOutputStream(Path file) throws IOException {
    if (isDiscarded) {
      return OutputStream.nullOutputStream();
    }
    Files.createDirectories(requireNonNull(file.getParent()));
    return Files.newOutputStream(file);
  }

  private void validateExistingFiles() throws IOException {
    List<Path> entries;
    try (Stream<Path> entryStream = Files.list(outputDirectory)) {
      entries = entryStream.toList();
    }
    entries.stream()
        .filter(StagingDirectory::isStagingDirectory)
        .forEach(StagingDirectory::deleteIfAbandoned);
    if (entries.stream().allMatch(StagingDirectory::isStagingDirectory)
        || ReportManifest.isPresent(outputDirectory)) {
      return;
    }
    boolean hasDashboard = JmeterDashboard.isPresent(outputDirectory);
    // A concurrent run may have replaced the dashboard in the meantime.
    if (hasDashboard ? !replacesJmeterDashboard : !ReportManifest.isPresent(outputDirectory)) {
      throw new UserException(
          "cannot write the report to "
              + outputDirectory
              + (hasDashboard
                  ? ": it contains a JMeter dashboard. Replace that with -g FILE -f, or change --output."
                  : ": the directory is not empty and has no report manifest. Change --output."));
    }
  }

  /** Moves each source to its target, and deletes the other previous files unless retained. */
  private static void replaceFiles(
      Path outputDirectory,
      ReportManifest manifest,
      Set<String> previousFiles,
      Map<String, Path> sourcesByTarget,
      Set<String> retainedFiles)
      throws IOException {
    for (String target : sourcesByTarget.keySet()) {
      Path targetPath = outputDirectory.resolve(target);
      if (!manifest.isInsideDirectory(target)
          || (Files.exists(targetPath) && !previousFiles.contains(target))) {
        throw new UserException(
            "cannot write "
                + targetPath
                + ": the file exists and is not in the report's manifest. Move it, or change --output.");
      }
      Files.createDirectories(requireNonNull(targetPath.getParent()));
    }
    Set<String> currentFiles = new TreeSet<>(retainedFiles);
    currentFiles.addAll(sourcesByTarget.keySet());
    // List the old and new files first, so that all remain tracked after a crash.
    Set<String> trackedFiles = new TreeSet<>(previousFiles);
    trackedFiles.addAll(currentFiles);
    manifest.writePaths(trackedFiles);
    for (Map.Entry<String, Path> move : sourcesByTarget.entrySet()) {
      Files.move(move.getValue(), outputDirectory.resolve(move.getKey()), ATOMIC_MOVE);
    }
    trackedFiles.removeAll(currentFiles);
    for (String staleFile : trackedFiles) {
      deleteFileAndEmptyParents(outputDirectory, Path.of(staleFile));
    }
    manifest.writePaths(currentFiles);
  }

  private static Set<Path> resolveInputFiles(Collection<Path> inputPaths) throws IOException {
    Set<Path> realPaths = new HashSet<>();
    for (Path inputPath : inputPaths) {
      Path file = Files.isDirectory(inputPath) ? inputPath.resolve("summary.json") : inputPath;
      if (Files.isRegularFile(file)) {
        realPaths.add(file.toRealPath());
      }
    }
    return realPaths;
  }

  private static void deleteFileAndEmptyParents(Path outputDirectory, Path relativePath)
      throws IOException {
    try {
      for (Path path = relativePath.normalize(); path != null; path = path.getParent()) {
        Files.deleteIfExists(outputDirectory.resolve(path));
      }
    } catch (DirectoryNotEmptyException notEmpty) {
      // The directory contains other files and is retained.
    }
  }

  private static UserException createWriteException(Path outputDirectory, IOException cause) {
    return new UserException("cannot write the report to " + outputDirectory, cause);
  }
}
