package jtlanalyze.diagnostic;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A usage error or invalid input. Only the message is printed, never a stack trace. */
public class UserException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UserException(String message) {
    super(message);
  }

  /** Restates {@code cause} with a {@code message} that adds context. */
  public UserException(String message, UserException cause) {
    super(message, cause);
  }

  /** Reports a failed file operation with the message "{@code action}: reason". */
  public UserException(String action, IOException cause) {
    super(action + ": " + describeCause(cause), cause);
  }

  private static String describeCause(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file or directory";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof FileAlreadyExistsException alreadyExistsException) {
      return alreadyExistsException.getFile() + " is a file, not a directory";
    }
    String reason =
        cause instanceof FileSystemException fileSystemException
            ? fileSystemException.getReason()
            : cause.getMessage();
    return requireNonNullElse(reason, cause.getClass().getSimpleName());
  }
}
