package jtlanalyze.input.archive;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.regex.Pattern;
import jtlanalyze.input.InputSource;
import jtlanalyze.model.DataLoss;
import org.jspecify.annotations.Nullable;

/** A decompressed file that is not an archive: an input itself, or an entry in it. */
public final class InputEntry {
  private static final int PREFIX_BYTES = 512;
  private static final Pattern RESULT_START_PATTERN =
      Pattern.compile(
          "\\W*(?:timeStamp\\W+elapsed|1\\d{12}\\W{1,3}\\d+\\W|(?:xml[^>]*>\\s*<)?testResults)");

  /** The signature of the "._NAME" files in which macOS stores extended attributes. */
  private static final String APPLE_DOUBLE_SIGNATURE = "\0\5\26\7";

  private final String name;
  private final PeekableInputStream content;
  private final boolean inArchive;
  private final boolean decompressed;
  private final String prefixText;
  private boolean closed;
  private @Nullable DataLossException failure;

  InputEntry(String name, PeekableInputStream content, boolean inArchive, boolean decompressed) {
    this.name = name;
    this.content = content;
    this.inArchive = inArchive;
    this.decompressed = decompressed;
    prefixText = inArchive ? content.peekText(PREFIX_BYTES) : content.peekLine(PREFIX_BYTES);
  }

  /** Opens a copy of an archive entry that was stored from {@link #toInputSource}. */
  public static InputEntry openStoredEntry(InputSource storedEntry) throws IOException {
    PeekableInputStream content = new PeekableInputStream(storedEntry.opener().openStream());
    return new InputEntry(storedEntry.name(), content, true, true);
  }

  /** Returns the name of the input, followed by "!" and the path in each enclosing archive. */
  public String getName() {
    return name;
  }

  public boolean isInArchive() {
    return inArchive;
  }

  /** Returns whether the content is empty or only whitespace. Call it before reading. */
  public boolean isBlank() {
    String text = content.peekText(PREFIX_BYTES);
    return text.length() < PREFIX_BYTES && text.replace("\u00ef\u00bb\u00bf", "").isBlank();
  }

  /** Returns whether the content begins with JMeter's header, root element or epoch timestamp. */
  public boolean hasResultPrefix() {
    return RESULT_START_PATTERN.matcher(prefixText).lookingAt();
  }

  /** Returns whether a failure to parse the content means lost results, not an unrelated file. */
  public boolean isLikelyResultFile() {
    return InputNames.isResultFile(name) || InputNames.isDataFile(name) || hasResultPrefix();
  }

  /**
   * Returns the content as a stream that ends without an exception at a data loss. See {@link
   * #readToEnd}.
   */
  public InputStream getContent() {
    return new BulkInputStream() {
      @Override
      int readBytes(byte[] bytes, int offset, int length) throws IOException {
        return readContent(bytes, offset, length);
      }
    };
  }

  /** Returns the content as an input. Walking that input reports this entry's data loss again. */
  public InputSource toInputSource() {
    return new InputSource(
        name,
        () ->
            new BulkInputStream() {
              @Override
              int readBytes(byte[] bytes, int offset, int length) throws IOException {
                int byteCount = readContent(bytes, offset, length);
                if (byteCount < 0 && failure != null) {
                  throw failure;
                }
                return byteCount;
              }
            });
  }

  /** Discards the remaining content, and returns the data loss at which it ended, if any. */
  public @Nullable DataLoss readToEnd() throws IOException {
    getContent().transferTo(OutputStream.nullOutputStream());
    return failure == null ? null : failure.toDataLoss(name);
  }

  /**
   * For content that is not results, returns the loss that it nevertheless indicates: corruption,
   * or a name that indicates results or an archive. Returns null for an unrelated file.
   */
  public @Nullable DataLoss findLossInUnrecognizedContent() throws IOException {
    if (InputNames.isLog(name)) {
      return null;
    }
    DataLoss dataLoss = inArchive || decompressed || prefixText.isEmpty() ? readToEnd() : null;
    if (dataLoss != null) {
      return dataLoss;
    }
    boolean hasMismatchedExtension =
        InputNames.isArchive(name) || (InputNames.isCompressed(name) && !decompressed);
    if (!hasMismatchedExtension && !(InputNames.isRequired(name) && prefixText.isEmpty())) {
      return null;
    }
    return new DataLoss(
        name,
        DataLoss.Type.UNREAD,
        prefixText.isEmpty()
            ? "is empty"
            : "is named like an archive, but is not zip, tar, gzip, bzip2, xz or zstd");
  }

  boolean isAppleDouble() {
    return prefixText.startsWith(APPLE_DOUBLE_SIGNATURE);
  }

  /** Ends the content, so that a thread that is still reading cannot consume the next entry. */
  synchronized void close() {
    closed = true;
  }

  private synchronized int readContent(byte[] bytes, int offset, int length) throws IOException {
    try {
      return closed ? -1 : content.read(bytes, offset, length);
    } catch (DataLossException e) {
      failure = e;
      return -1;
    }
  }
}
