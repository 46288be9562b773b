package jtlanalyze.service.export;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnostic.UserException;

/** Replaces a file atomically, so that a failed or canceled export leaves no partial file. */
final class ExportFileWriter {
  private ExportFileWriter() {}

  static void writeFile(Path file, ExportContent content, ExecutionContext context) {
    try {
      if (!Files.exists(file)) {
        Path directory = requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(directory)) {
          Files.createDirectories(directory);
        }
        replaceFile(file, content, context);
      } else if (Files.isRegularFile(file)) {
        replaceFile(file.toRealPath(), content, context);
      } else {
        // A pipe or device must not be replaced.
        writeContent(file, content);
      }
    } catch (IOException e) {
      throw new UserException("cannot write " + file, e);
    }
  }

  private static void replaceFile(Path file, ExportContent content, ExecutionContext context)
      throws IOException {
    Path temporaryFile =
        Files.createFile(file.resolveSibling(".jtl-analyze-" + UUID.randomUUID() + ".tmp"));
    context.addCancelAction(() -> temporaryFile.toFile().delete());
    try {
      if (Files.exists(file)
          && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
        Files.setPosixFilePermissions(temporaryFile, Files.getPosixFilePermissions(file));
      }
      writeContent(temporaryFile, content);
      Files.move(temporaryFile, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporaryFile);
    }
  }

  private static void writeContent(Path file, ExportContent content) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      content.writeBytes(out);
    }
  }
}
