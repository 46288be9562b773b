package jtlanalyze.input.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * Reads the recoverable entries of a zip archive that has no usable central directory. Unlike the
 * stream of Commons Compress, the JDK's verifies CRCs and buffers no entry in memory.
 */
final class ZipRecoveryReader extends ZipInputStream {
  private ZipRecoveryReader(PeekableInputStream source) {
    super(source, ISO_8859_1);
  }

  /** Always ends by throwing, because entries may be missing. */
  static void readEntries(PeekableInputStream source, EntryConsumer consumer) throws IOException {
    boolean hasEndRecord;
    try (ZipRecoveryReader zip = new ZipRecoveryReader(source)) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (!entry.isDirectory()) {
          consumer.acceptFile(decodeName(entry.getName()), zip, source);
        }
        consumer.skipContent(zip, source);
      }
      hasEndRecord = zip.skipToEndRecord();
    } catch (IOException | IllegalArgumentException e) {
      throw DataLossException.classifyError(e, source);
    }
    throw hasEndRecord
        ? DataLossException.createCorrupt("its central directory is invalid, or data follows it")
        : DataLossException.createTruncated();
  }

  /** Returns whether the bytes after the last entry contain an end of central directory record. */
  private boolean skipToEndRecord() throws IOException {
    PeekableInputStream remainder = new PeekableInputStream(in);
    while (remainder.read() >= 0) {
      if (remainder.peekText(4).equals(ZipReader.END_SIGNATURE)) {
        return true;
      }
    }
    return false;
  }

  /** Many writers store UTF-8 names without setting the flag for that. */
  private static String decodeName(String name) {
    String utf8Name = new String(name.getBytes(ISO_8859_1), UTF_8);
    return Arrays.equals(utf8Name.getBytes(UTF_8), name.getBytes(ISO_8859_1))
            && ISO_8859_1.newEncoder().canEncode(name)
        ? utf8Name
        : name;
  }
}
