package jtlanalyze.input.archive;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdIOException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.SingleXZInputStream;

/** The compression formats. A file is a sequence of members, as {@code cat a.gz b.gz} produces. */
enum Compression {
  GZIP("\\x1f\\x8b"),
  BZIP2("BZh[1-9]"),
  XZ("\\xfd7zXZ\\x00"),
  /** A data frame, or the skippable frame with which pzstd begins. */
  ZSTD("\\x28\\xb5\\x2f\\xfd|[\\x50-\\x5f]\\x2a\\x4d\\x18");

  private static final int MAX_SIGNATURE_BYTES = 6;

  private final Pattern signaturePattern;

  Compression(String signatureRegex) {
    signaturePattern = Pattern.compile(signatureRegex);
  }

  /** Returns the format with which the Latin-1 {@code prefixText} begins, or null. */
  static @Nullable Compression detectFormat(String prefixText) {
    for (Compression format : values()) {
      if (format.signaturePattern.matcher(prefixText).lookingAt()) {
        return format;
      }
    }
    return null;
  }

  /** Returns the content of all members. Anything after them but zero padding is a data loss. */
  InputStream openDecoder(PeekableInputStream source) {
    return new BulkInputStream() {
      private @Nullable InputStream member;

      @Override
      int readBytes(byte[] bytes, int offset, int length) throws IOException {
        while (member != null || advanceToMember(source)) {
          if (member == null) {
            member =
                Compression.this == GZIP
                    ? GzipMemberReader.openMember(source)
                    : LibraryDecoders.openMember(Compression.this, source);
          }
          int byteCount = member.read(bytes, offset, length);
          if (byteCount >= 0) {
            return byteCount;
          }
          close();
        }
        return -1;
      }

      @Override
      public void close() throws IOException {
        if (member != null) {
          member.close();
          member = null;
        }
      }
    };
  }

  private boolean advanceToMember(PeekableInputStream source) throws IOException {
    long startPosition = source.getPosition();
    if (source.skipZeroPadding()) {
      return false;
    }
    // Only xz permits padding between members. Elsewhere it is a member that was overwritten.
    if ((this != XZ && source.getPosition() > startPosition)
        || detectFormat(source.peekText(MAX_SIGNATURE_BYTES)) != this) {
      throw DataLossException.createTrailingData(name().toLowerCase(Locale.ROOT));
    }
    return true;
  }

  /** A separate class, so that the libraries are loaded only for an input that needs them. */
  private static final class LibraryDecoders {
    /** A 128 MiB dictionary, which is also zstd's default limit, and the decoder's state. */
    private static final int MAX_XZ_MEMORY_KIB = 129 * 1024;

    static InputStream openMember(Compression format, PeekableInputStream source)
        throws IOException {
      return switch (format) {
        case BZIP2 -> new BZip2CompressorInputStream(source, false);
        case XZ -> openXzMember(source);
        default -> openZstdFrames(source);
      };
    }

    private static InputStream openXzMember(PeekableInputStream source) throws IOException {
      return new SingleXZInputStream(source, MAX_XZ_MEMORY_KIB, BasicArrayCache.getInstance()) {
        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
          try {
            return super.read(bytes, offset, length);
          } catch (MemoryLimitException e) {
            throw DataLossException.createUnread(
                "needs an xz dictionary larger than the limit of 128 MiB");
          }
        }
      };
    }

    private static InputStream openZstdFrames(PeekableInputStream source) throws IOException {
      try {
        return new ZstdCompressorInputStream(source) {
          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            try {
              return super.read(bytes, offset, length);
            } catch (ZstdIOException e) {
              throw e.getErrorCode() == Zstd.errFrameParameterWindowTooLarge()
                  ? DataLossException.createUnread(
                      "needs a zstd window larger than the limit of 128 MiB")
                  : e;
            }
          }
        };
      } catch (LinkageError e) {
        throw DataLossException.createUnread(
            "needs zstd's native library, which cannot be loaded on this platform or from the temporary directory");
      }
    }
  }
}
