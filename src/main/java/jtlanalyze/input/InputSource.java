package jtlanalyze.input;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import jtlanalyze.diagnostic.UserException;
import org.jspecify.annotations.Nullable;

/**
 * A single-use source of result data.
 *
 * @param name display name for messages and reports
 * @param path the file that {@code opener} reads; null for another kind of stream
 */
public record InputSource(String name, StreamOpener opener, @Nullable Path path) {
  /** Opens the raw byte stream, without decompressing it. */
  @FunctionalInterface
  public interface StreamOpener {
    InputStream openStream() throws IOException;
  }

  public InputSource(String name, StreamOpener opener) {
    this(name, opener, null);
  }

  public static InputSource of(Path file) {
    return new InputSource(
        file.toString(),
        () -> {
          if (Files.isDirectory(file)) {
            throw new UserException(
                file
                    + " is a directory. Name the result files, or use: jtl-analyze batch DIRECTORY");
          }
          // A channel-based stream queries its position, which a named pipe does not support.
          boolean isSpecialFile = Files.exists(file) && !Files.isRegularFile(file);
          return isSpecialFile ? new FileInputStream(file.toFile()) : Files.newInputStream(file);
        },
        file);
  }

  /**
   * Returns {@code entryName}, which begins with {@link #name}, with an absolute, normalized path.
   */
  public String resolveAbsoluteName(String entryName) {
    return path == null
        ? entryName
        : path.toAbsolutePath().normalize() + entryName.substring(name.length());
  }

  public static InputSource fromStandardInput(InputStream stdin) {
    return new InputSource("standard input", () -> stdin);
  }
}
