package jtlanalyze.input.jmeter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.DecodingErrorMarker;
import jtlanalyze.input.ReadContext;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.SampleFormat;
import jtlanalyze.input.UnsupportedFormatException;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Reads one decompressed file, detecting its encoding and format (CSV or XML). */
final class ContentReader {
  /** The supported formats, in detection order. CSV matches any text, so it is last. */
  private static final List<SampleFormat> FORMATS = List.of(new XmlFormat(), new CsvFormat());

  static final String OFFICE_FILE_DESCRIPTION =
      "is a spreadsheet or another zip-based document. Save it as CSV.";

  private static final int MAX_PREFIX_BYTES = 64 * 1024;
  private static final Pattern XML_ENCODING_PATTERN =
      Pattern.compile("\\s*<\\?xml[^>]*encoding=[\"']([A-Za-z][\\w.-]*)");

  private final ReadOptions options;

  ContentReader(ReadOptions options) {
    this.options = options;
  }

  void readContent(InputStream byteStream, ReadContext context) throws IOException {
    BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(byteStream)
            .setByteOrderMarks(
                ByteOrderMark.UTF_8,
                ByteOrderMark.UTF_16LE,
                ByteOrderMark.UTF_16BE,
                ByteOrderMark.UTF_32LE,
                ByteOrderMark.UTF_32BE)
            .get();
    byte[] prefixBytes = readPrefix(in);
    InputStream remainingStream = in;
    Charset encoding =
        in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : resolveEncoding(prefixBytes);
    if (!encoding.equals(UTF_8)) {
      InputStream fullStream = new SequenceInputStream(new ByteArrayInputStream(prefixBytes), in);
      Reader textReader = DecodingErrorMarker.createMarkingReader(fullStream, encoding);
      remainingStream = ReaderInputStream.builder().setReader(textReader).setCharset(UTF_8).get();
      prefixBytes = readPrefix(remainingStream);
    }
    String prefixText = new String(prefixBytes, ISO_8859_1);
    rejectUnsupportedContent(prefixText, context.getFileName());
    SampleFormat format =
        FORMATS.stream()
            .filter(candidate -> candidate.matchesPrefix(prefixText))
            .findFirst()
            .orElseThrow();
    format.readSamples(prefixBytes, remainingStream, options, context);
  }

  private Charset resolveEncoding(byte[] prefixBytes) {
    Charset configuredEncoding = options.encoding();
    if (configuredEncoding != null) {
      return configuredEncoding;
    }
    // A declaration that is readable as ASCII cannot be UTF-16, whatever it specifies.
    Matcher declarationMatcher =
        XML_ENCODING_PATTERN.matcher(
            new String(prefixBytes, 0, Math.min(prefixBytes.length, 200), ISO_8859_1));
    boolean isUsable =
        declarationMatcher.lookingAt()
            && !declarationMatcher.group(1).matches("(?i)utf-.*")
            && Charset.isSupported(declarationMatcher.group(1));
    return isUsable ? Charset.forName(declarationMatcher.group(1)) : UTF_8;
  }

  /**
   * Reads up to {@code MAX_PREFIX_BYTES} for format detection; in live mode, stops once two lines
   * (a header and a row) are available.
   */
  private byte[] readPrefix(InputStream in) throws IOException {
    byte[] prefixBytes = new byte[MAX_PREFIX_BYTES];
    int length = 0;
    int lineCount = 0;
    while (length < prefixBytes.length && !(options.live() && lineCount >= 2)) {
      int bytesRead = in.read(prefixBytes, length, prefixBytes.length - length);
      if (bytesRead < 0) {
        break;
      }
      for (int endOffset = length + bytesRead; length < endOffset; length++) {
        lineCount += prefixBytes[length] == '\n' ? 1 : 0;
      }
    }
    return Arrays.copyOf(prefixBytes, length);
  }

  private static void rejectUnsupportedContent(String prefixText, String fileName) {
    if (prefixText.isBlank()) {
      throw UnsupportedFormatException.createForUnrelatedFormat(
          fileName, "is empty: it has no samples.");
    }
    if (prefixText.startsWith("PK\3\4")) {
      throw UnsupportedFormatException.createForUnrelatedFormat(fileName, OFFICE_FILE_DESCRIPTION);
    }
    if (prefixText.contains("e\0l\0a\0p\0s\0e\0d") || prefixText.contains("t\0e\0s\0t\0R\0e\0s")) {
      throw new UserException(
          fileName
              + " appears to be UTF-16 without a byte-order mark. Specify --encoding UTF-16LE or UTF-16BE.");
    }
  }
}
