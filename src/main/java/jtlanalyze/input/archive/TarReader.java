package jtlanalyze.input.archive;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveSparseEntry;
import org.jspecify.annotations.Nullable;

/** Reads a tar archive, and verifies its header checksums and its end. */
final class TarReader extends TarArchiveInputStream {
  /**
   * The library buffers the extended headers of an entry in memory, and parses them recursively.
   */
  private static final int MAX_HEADER_BYTES = 256 * 1024;

  private final PeekableInputStream source;
  private long headerByteCount;
  private boolean hasEndMarker;
  private boolean expectsSparseMap;

  private TarReader(PeekableInputStream source) {
    super(createFullReadStream(source), "UTF-8");
    this.source = source;
  }

  static void readEntries(PeekableInputStream source, EntryConsumer consumer) throws IOException {
    TarReader tar = new TarReader(source);
    for (TarArchiveEntry entry = tar.readHeader(); entry != null; entry = tar.readHeader()) {
      if (entry.isSymbolicLink()) {
        consumer.acceptSymbolicLink(entry.getName(), entry.getLinkName());
      } else if (!entry.isDirectory() && !entry.isLink()) {
        consumer.acceptFile(entry.getName(), tar, source);
      }
      if (entry.isSparse()) {
        // The library would skip the holes by reading them, without a limit.
        consumer.skipContent(tar, source);
      }
    }
  }

  /** In a sparse entry, the library treats a short read as the end of a data block. */
  private static InputStream createFullReadStream(PeekableInputStream source) {
    return new BulkInputStream() {
      @Override
      int readBytes(byte[] bytes, int offset, int length) throws IOException {
        int byteCount = source.read(bytes, offset, length);
        while (byteCount > 0 && byteCount < length && !source.peekText(1).isEmpty()) {
          byteCount += source.read(bytes, offset + byteCount, length - byteCount);
        }
        return byteCount;
      }
    };
  }

  private @Nullable TarArchiveEntry readHeader() throws IOException {
    try {
      headerByteCount = 0;
      return getNextEntry();
    } catch (IOException
        | UncheckedIOException
        | IllegalArgumentException
        | IndexOutOfBoundsException e) {
      throw DataLossException.classifyError(e, source);
    }
  }

  /** Called for each header. The library treats a missing or zeroed header as the archive's end. */
  @Override
  protected byte @Nullable [] readRecord() throws IOException {
    if (hasEndMarker) {
      return null;
    }
    byte[] header = super.readRecord();
    if (header == null) {
      throw DataLossException.createTruncated();
    }
    hasEndMarker = isEOFRecord(header);
    if (hasEndMarker) {
      if (!source.skipZeroPadding()) {
        throw DataLossException.createTrailingData("tar");
      }
    } else if (expectsSparseMap) {
      expectsSparseMap = new TarArchiveSparseEntry(header).isExtended();
    } else {
      validateHeader(new TarArchiveEntry(header));
    }
    return header;
  }

  private void validateHeader(TarArchiveEntry header) throws DataLossException {
    if (!header.isCheckSumOK()) {
      throw DataLossException.createCorrupt("tar header checksum mismatch");
    }
    expectsSparseMap = header.isOldGNUSparse() && header.isExtended();
    if (header.isPaxHeader()
        || header.isGlobalPaxHeader()
        || header.isGNULongNameEntry()
        || header.isGNULongLinkEntry()) {
      headerByteCount += getRecordSize() + Math.min(header.getSize(), MAX_HEADER_BYTES);
    }
    if (headerByteCount > MAX_HEADER_BYTES) {
      throw DataLossException.createUnread("has a tar header larger than the limit of 256 KiB");
    }
  }
}
