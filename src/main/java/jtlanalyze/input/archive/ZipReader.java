package jtlanalyze.input.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;
import org.apache.commons.io.channels.CloseShieldChannel;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a zip archive from start to end along its central directory, so that every byte is
 * accounted for. The library's entry streams verify neither CRCs nor the space between entries.
 */
final class ZipReader {
  private static final String LOCAL_HEADER_SIGNATURE = "PK\3\4";
  private static final String CENTRAL_HEADER_SIGNATURE = "PK\1\2";
  private static final String ZIP64_END_SIGNATURE = "PK\6\6";
  private static final String ZIP64_LOCATOR_SIGNATURE = "PK\6\7";
  static final String END_SIGNATURE = "PK\5\6";
  private static final int DATA_DESCRIPTOR_FLAG = 8;
  private static final int MAX_LINK_TARGET_BYTES = 4096;

  private final PeekableInputStream source;
  private final EntryConsumer consumer;
  private boolean isConsistent = true;

  private ZipReader(PeekableInputStream source, EntryConsumer consumer) {
    this.source = source;
    this.consumer = consumer;
  }

  /** {@code file} has the bytes of {@code source}. If it is null, they are spooled first. */
  static void readEntries(PeekableInputStream source, @Nullable Path file, EntryConsumer consumer)
      throws IOException {
    if (file != null) {
      try (SeekableByteChannel channel = Files.newByteChannel(file)) {
        new ZipReader(source, consumer).readArchive(readCentralDirectory(channel));
      }
      return;
    }
    try (Spool spool = new Spool()) {
      PeekableInputStream copy = new PeekableInputStream(spool.storeStream(source).openStream());
      new ZipReader(copy, consumer).readArchive(readCentralDirectory(spool.getChannel()));
    }
  }

  /** Returns the entries in stored order, or null if no directory describes the first entry. */
  private static @Nullable List<ZipArchiveEntry> readCentralDirectory(SeekableByteChannel channel) {
    try (ZipFile zip =
        ZipFile.builder()
            .setSeekableByteChannel(CloseShieldChannel.wrap(channel))
            .setIgnoreLocalFileHeader(true)
            .get()) {
      List<ZipArchiveEntry> entries = Collections.list(zip.getEntriesInPhysicalOrder());
      return !entries.isEmpty() && entries.get(0).getLocalHeaderOffset() == 0 ? entries : null;
    } catch (IOException | IllegalArgumentException e) {
      return null;
    }
  }

  private void readArchive(@Nullable List<ZipArchiveEntry> entries) throws IOException {
    if (entries == null) {
      ZipRecoveryReader.readEntries(source, consumer);
      return;
    }
    try {
      for (ZipArchiveEntry entry : entries) {
        readEntry(entry);
      }
      skipCentralDirectory(entries.size());
    } catch (EOFException e) {
      isConsistent = false;
    }
    if (!isConsistent) {
      throw DataLossException.createCorrupt("its central directory does not match its entries");
    }
    if (!source.skipZeroPadding()) {
      throw DataLossException.createTrailingData("zip");
    }
  }

  private void readEntry(ZipArchiveEntry entry) throws IOException {
    long gapBytes = entry.getLocalHeaderOffset() - source.getPosition();
    source.skipNBytes(gapBytes);
    if (gapBytes < 0 || !hasSignature(LOCAL_HEADER_SIGNATURE)) {
      isConsistent = false;
      return;
    }
    ByteBuffer header = source.readRecord(30);
    boolean hasDataDescriptor = (header.getChar(6) & DATA_DESCRIPTOR_FLAG) != 0;
    byte[] name = source.readRecord(header.getChar(26)).array();
    source.skipNBytes(header.getChar(28));
    isConsistent &=
        gapBytes == 0
            && Arrays.equals(name, entry.getRawName())
            && header.getChar(8) == entry.getMethod()
            && (hasDataDescriptor || header.getInt(14) == (int) entry.getCrc());
    long endPosition = source.getPosition() + entry.getCompressedSize();
    if (!entry.isDirectory() || entry.getSize() > 0) {
      try (InputStream content = openContent(entry)) {
        if (entry.isUnixSymlink()) {
          consumer.acceptSymbolicLink(entry.getName(), readLinkTarget(content));
        } else {
          consumer.acceptFile(entry.getName(), content, source);
        }
      }
    }
    source.skipNBytes(endPosition - source.getPosition());
    if (hasDataDescriptor) {
      skipDataDescriptor(entry);
    }
  }

  private String readLinkTarget(InputStream content) throws IOException {
    try {
      return new String(content.readNBytes(MAX_LINK_TARGET_BYTES), UTF_8);
    } catch (IOException e) {
      throw DataLossException.classifyError(e, source);
    }
  }

  private InputStream openContent(ZipArchiveEntry entry) throws IOException {
    if (entry.getGeneralPurposeBit().usesEncryption()) {
      return createFailingStream("is encrypted");
    }
    PeekableInputStream data =
        new PeekableInputStream(
            BoundedInputStream.builder()
                .setInputStream(source)
                .setMaxCount(entry.getCompressedSize())
                .get());
    ZipMethod method = ZipMethod.getMethodByCode(entry.getMethod());
    InputStream decoder =
        switch (method == null ? ZipMethod.UNKNOWN : method) {
          case STORED -> data;
          case DEFLATED -> new InflatingInputStream(data);
          case ENHANCED_DEFLATED -> new Deflate64CompressorInputStream(data);
          case BZIP2 -> Compression.BZIP2.openDecoder(data);
          case XZ -> Compression.XZ.openDecoder(data);
          case ZSTD, ZSTD_DEPRECATED -> Compression.ZSTD.openDecoder(data);
          default ->
              createFailingStream(
                  "uses the unsupported zip compression method " + entry.getMethod());
        };
    return new VerifyingInputStream(
        decoder,
        (crc, sizeBytes) ->
            crc == entry.getCrc() && sizeBytes == entry.getSize() && data.skipZeroPadding());
  }

  private static InputStream createFailingStream(String reason) {
    return new BulkInputStream() {
      @Override
      int readBytes(byte[] bytes, int offset, int length) throws IOException {
        throw DataLossException.createUnread(reason);
      }
    };
  }

  /** The signature is optional, and the two sizes have 4 or 8 bytes each. */
  private void skipDataDescriptor(ZipArchiveEntry entry) throws IOException {
    source.skipNBytes(hasSignature("PK\7\10") ? 4 : 0);
    isConsistent &= source.readRecord(12).getInt() == (int) entry.getCrc();
    if (!hasSignature(LOCAL_HEADER_SIGNATURE) && !hasSignature(CENTRAL_HEADER_SIGNATURE)) {
      source.skipNBytes(8);
    }
  }

  private void skipCentralDirectory(int entryCount) throws IOException {
    int headerCount = 0;
    for (; hasSignature(CENTRAL_HEADER_SIGNATURE); headerCount++) {
      ByteBuffer header = source.readRecord(46);
      source.skipNBytes((long) header.getChar(28) + header.getChar(30) + header.getChar(32));
    }
    if (hasSignature(ZIP64_END_SIGNATURE)) {
      source.skipNBytes(source.readRecord(12).getLong(4));
    }
    source.skipNBytes(hasSignature(ZIP64_LOCATOR_SIGNATURE) ? 20 : 0);
    isConsistent &= headerCount == entryCount && hasSignature(END_SIGNATURE);
    source.skipNBytes(source.readRecord(22).getChar(20));
  }

  private boolean hasSignature(String signature) {
    return source.peekText(signature.length()).equals(signature);
  }
}
