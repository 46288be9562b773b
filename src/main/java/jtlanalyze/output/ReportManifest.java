package jtlanalyze.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The list of a report's files. An open manifest is locked, which serializes changes to the
 * directory across threads and processes.
 */
final class ReportManifest implements AutoCloseable {
  static final String FILE_NAME = ".jtl-analyze";

  /** A file lock belongs to the process, so it does not exclude other threads. */
  private static final ReentrantLock PROCESS_LOCK = new ReentrantLock();

  private final Path directory;
  private final FileChannel channel;

  private ReportManifest(Path directory, FileChannel channel) {
    this.directory = directory;
    this.channel = channel;
  }

  static boolean isPresent(Path directory) {
    return Files.isRegularFile(directory.resolve(FILE_NAME), NOFOLLOW_LINKS);
  }

  /** Opens or creates the manifest of {@code directory}, and blocks until it is locked. */
  @SuppressWarnings("LockNotBeforeTry")
  static ReportManifest openLocked(Path directory) throws IOException {
    FileChannel channel =
        FileChannel.open(directory.resolve(FILE_NAME), CREATE, READ, WRITE, NOFOLLOW_LINKS);
    PROCESS_LOCK.lock();
    try {
      // Locks are mandatory on Windows, so lock a range that no reader of the file accesses.
      channel.lock(Long.MAX_VALUE - 1, 1, false);
    } catch (IOException unsupported) {
      // Some network file systems have no locks. A single run is still correct there.
    } catch (RuntimeException e) {
      new ReportManifest(directory, channel).close();
      throw e;
    }
    return new ReportManifest(directory, channel);
  }

  /** Returns the relative paths of the listed files that exist inside the directory. */
  Set<String> readPaths() throws IOException {
    return new String(Channels.newInputStream(channel.position(0)).readAllBytes(), UTF_8)
        .lines()
        .filter(this::isInsideDirectory)
        .filter(path -> Files.isRegularFile(directory.resolve(path), NOFOLLOW_LINKS))
        .collect(toCollection(TreeSet::new));
  }

  /** Overwrites the list. A rename would replace the file that other processes wait to lock. */
  void writePaths(Collection<String> relativePaths) throws IOException {
    byte[] content =
        relativePaths.stream().map(path -> path + "\n").collect(joining()).getBytes(UTF_8);
    Channels.newOutputStream(channel.position(0)).write(content);
    channel.truncate(content.length);
  }

  /**
   * Manifest entries are untrusted, so {@code relativePath} must not be empty or absolute, or
   * contain ".." or a symbolic link.
   */
  boolean isInsideDirectory(String relativePath) {
    Path path;
    try {
      path = Path.of(relativePath);
    } catch (InvalidPathException e) {
      return false;
    }
    Path resolvedPath = directory;
    for (Path segment : path) {
      resolvedPath = resolvedPath.resolve(segment);
      if (segment.toString().equals("..") || Files.isSymbolicLink(resolvedPath)) {
        return false;
      }
    }
    return !relativePath.isEmpty() && path.getRoot() == null;
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      PROCESS_LOCK.unlock();
    }
  }
}
