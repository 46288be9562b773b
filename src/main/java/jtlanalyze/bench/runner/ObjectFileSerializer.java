package jtlanalyze.bench.runner;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * Transfers parameters and results between JVMs in files, so that benchmark output cannot corrupt
 * them.
 */
final class ObjectFileSerializer {
  private ObjectFileSerializer() {}

  /** Serializes {@code value} to {@code file} atomically. */
  static void writeObject(Path file, Serializable value) throws IOException {
    Path tempFile = Path.of(file + ".tmp");
    try (var out = new ObjectOutputStream(Files.newOutputStream(tempFile))) {
      out.writeObject(value);
    }
    Files.move(tempFile, file, StandardCopyOption.ATOMIC_MOVE);
  }

  static <T> T readObject(Path file, Class<T> type) throws IOException {
    try (var in = new ObjectInputStream(Files.newInputStream(file))) {
      return type.cast(in.readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
