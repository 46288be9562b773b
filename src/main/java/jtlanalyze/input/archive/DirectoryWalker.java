package jtlanalyze.input.archive;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jtlanalyze.input.InputSource;

/** Lists the files under directories, each file once. */
public final class DirectoryWalker {
  /**
   * A listed file. An unreadable directory or a dangling link is listed too, and throws when its
   * {@code input} is opened.
   *
   * @param relativePath path from the root, with a slash after each directory
   */
  public record FileEntry(String relativePath, InputSource input) {}

  private final Set<Path> visitedPaths = new HashSet<>();
  private final List<FileEntry> entries = new ArrayList<>();

  /** Lists the files under {@code root}, excluding those that an earlier call listed. */
  public List<FileEntry> listFiles(Path root) {
    entries.clear();
    visitPath(root, Files.isDirectory(root) ? "" : String.valueOf(root.getFileName()));
    return List.copyOf(entries);
  }

  private void visitPath(Path file, String relativePath) {
    try {
      if (Files.isDirectory(file)) {
        if (visitedPaths.add(file.toRealPath())) {
          visitDirectory(file, relativePath.isEmpty() ? "" : relativePath + "/");
        }
      } else if (Files.isRegularFile(file)) {
        if (visitedPaths.add(file.toRealPath())) {
          entries.add(new FileEntry(relativePath, InputSource.of(file)));
        }
      } else if (InputNames.isRequired(relativePath) || InputNames.isDataFile(relativePath)) {
        throw new FileSystemException(
            file.toString(),
            null,
            Files.isSymbolicLink(file) && !Files.exists(file)
                ? "dangling symbolic link"
                : "not a regular file");
      }
    } catch (IOException e) {
      InputSource.StreamOpener failingOpener =
          () -> {
            throw e;
          };
      entries.add(new FileEntry(relativePath, new InputSource(file.toString(), failingOpener)));
    }
  }

  private void visitDirectory(Path directory, String pathPrefix) throws IOException {
    List<Path> children;
    try (Stream<Path> listing = Files.list(directory)) {
      // Symbolic links sort last, so that a file is listed by its own name, not as "latest".
      children = listing.sorted().sorted(Comparator.comparing(Files::isSymbolicLink)).toList();
    }
    for (Path child : children) {
      String name = String.valueOf(child.getFileName());
      boolean isDirectorySymlink = Files.isSymbolicLink(child) && Files.isDirectory(child);
      if (!InputNames.isMetadataDirectory(name) && !isDirectorySymlink) {
        visitPath(child, pathPrefix + name);
      }
    }
  }
}
