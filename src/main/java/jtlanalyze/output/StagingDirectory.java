package jtlanalyze.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.io.file.PathUtils;

/**
 * A randomly named directory for the uncommitted files of one run. Its owner holds a file lock,
 * which the operating system releases if the owner is killed.
 */
final class StagingDirectory implements AutoCloseable {
  private static final String NAME_PREFIX = ReportManifest.FILE_NAME + "-new-";

  /** Non-empty once its owner has locked it. */
  private static final String LOCK_FILE_NAME = ".lock";

  private static final Duration MAX_AGE_WITHOUT_LOCK = Duration.ofDays(1);
  private static final int MAX_CREATE_ATTEMPTS = 5;

  /** This process must not test its own locks: closing any channel of a file releases them. */
  private static final Set<String> NAMES_IN_USE = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final FileChannel lockChannel;

  private StagingDirectory(Path path) throws IOException {
    this.path = path;
    lockChannel = FileChannel.open(path.resolve(LOCK_FILE_NAME), CREATE_NEW, WRITE);
    NAMES_IN_USE.add(getName(path));
    try {
      lockChannel.lock();
      lockChannel.write(ByteBuffer.allocate(1));
    } catch (IOException unsupported) {
      // Without locks, the directory is treated as in use for MAX_AGE_WITHOUT_LOCK.
    }
  }

  /** Creates a staging directory in {@code parent}, and {@code parent} if it is missing. */
  static StagingDirectory createInDirectory(Path parent) throws IOException {
    // Files.createTempDirectory would initialize SecureRandom, which slows down startup.
    String name = NAME_PREFIX + Long.toUnsignedString(ThreadLocalRandom.current().nextLong());
    for (int attempt = 1; ; attempt++) {
      try {
        if (!Files.isDirectory(parent)) {
          Files.createDirectories(parent);
        }
        return new StagingDirectory(Files.createDirectory(parent.resolve(name)));
      } catch (NoSuchFileException e) {
        // A concurrent run that failed may have deleted the empty parent.
        if (attempt == MAX_CREATE_ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  static boolean isStagingDirectory(Path entry) {
    return getName(entry).matches("\\Q" + NAME_PREFIX + "\\E\\d+");
  }

  /** Deletes {@code stagingDirectory} if its owner has terminated. */
  static void deleteIfAbandoned(Path stagingDirectory) {
    try {
      if (Files.isDirectory(stagingDirectory, NOFOLLOW_LINKS) && isOrphaned(stagingDirectory)) {
        PathUtils.deleteDirectory(stagingDirectory);
      }
    } catch (IOException | OverlappingFileLockException e) {
      // Another run is using or deleting it.
    }
  }

  Path resolveFile(String relativePath) {
    return path.resolve(relativePath);
  }

  /** Releases the lock and deletes the directory. */
  @Override
  public void close() throws IOException {
    try {
      lockChannel.close();
      PathUtils.deleteDirectory(path);
    } finally {
      NAMES_IN_USE.remove(getName(path));
    }
  }

  private static boolean isOrphaned(Path stagingDirectory) throws IOException {
    Path lockFile = stagingDirectory.resolve(LOCK_FILE_NAME);
    if (!Files.isRegularFile(lockFile, NOFOLLOW_LINKS) || Files.size(lockFile) == 0) {
      return PathUtils.isOlder(stagingDirectory, Instant.now().minus(MAX_AGE_WITHOUT_LOCK));
    }
    if (NAMES_IN_USE.contains(getName(stagingDirectory))) {
      return false;
    }
    try (FileChannel channel = FileChannel.open(lockFile, WRITE)) {
      return channel.tryLock() != null;
    }
  }

  private static String getName(Path path) {
    return String.valueOf(path.getFileName());
  }
}
