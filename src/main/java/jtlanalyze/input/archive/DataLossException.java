package jtlanalyze.input.archive;

import java.io.IOException;
import jtlanalyze.model.DataLoss;

/** Ends the read of a corrupt stream. The bytes that were read before it remain usable. */
final class DataLossException extends IOException {
  private static final long serialVersionUID = 1L;

  private final DataLoss.Type type;

  private DataLossException(DataLoss.Type type, String reason) {
    super(reason);
    this.type = type;
  }

  /** See {@link DataLoss#reason} for the form of {@code reason}. */
  static DataLossException createUnread(String reason) {
    return new DataLossException(DataLoss.Type.UNREAD, reason);
  }

  static DataLossException createCorrupt(String detail) {
    return createUnread("is corrupt (" + detail + ")");
  }

  static DataLossException createTruncated() {
    return new DataLossException(
        DataLoss.Type.TRUNCATED, "is truncated, so an unknown part is missing");
  }

  static DataLossException createTrailingData(String formatName) {
    return createUnread("has unread data after the end of its " + formatName + " content");
  }

  /**
   * Classifies the {@code error} of a decoder that reads {@code source}. The libraries have no
   * common exception type for truncation, but then they have all read past the end.
   */
  static IOException classifyError(Exception error, PeekableInputStream source) {
    if (error instanceof IOException ioError
        && (error instanceof DataLossException || source.hasThrown(ioError))) {
      return ioError;
    }
    return source.isExhausted()
        ? createTruncated()
        : createCorrupt(String.valueOf(error.getMessage()));
  }

  DataLoss toDataLoss(String fileName) {
    return new DataLoss(fileName, type, String.valueOf(getMessage()));
  }
}
