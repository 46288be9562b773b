package jtlanalyze.store;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jtlanalyze.diagnostic.UserException;
import org.jspecify.annotations.Nullable;

/**
 * An append-only buffer of 64-bit words that spills to a temporary file beyond its memory limit.
 */
final class SpillingLongBuffer implements Closeable {
  private static final int MIN_PAGE_WORDS = 1 << 15;

  private static final int MAX_MEMORY_PAGE_COUNT = 32;

  /**
   * The collector never copies a large page: G1 allocates it as a humongous object, and the
   * launcher sets {@code PretenureSizeThreshold} below its size.
   */
  private final int wordsPerPage;

  private final long maxMemoryPageCount;
  private final List<long[]> memoryPages = new ArrayList<>();

  /** The first page grows on demand, so that a small input needs little memory. */
  private long[] currentPage = new long[MIN_PAGE_WORDS];

  private int currentPageLength;
  private long fullPageCount;
  private @Nullable FileChannel spillFile;
  private @Nullable ByteBuffer writeBuffer;

  SpillingLongBuffer(long memoryLimitBytes) {
    wordsPerPage =
        (int) Math.max(MIN_PAGE_WORDS, memoryLimitBytes / Long.BYTES / MAX_MEMORY_PAGE_COUNT);
    maxMemoryPageCount = memoryLimitBytes / wordsPerPage / Long.BYTES;
  }

  /** A single-threaded reader. No other thread may append while it is in use. */
  final class Reader {
    private final long[] words = new long[SampleTable.ROWS_PER_CHUNK];
    private @Nullable ByteBuffer readBuffer;

    /** Returns the words of one {@code append} call. The next read overwrites the array. */
    long[] read(long wordOffset, int wordCount) {
      long pageIndex = wordOffset / wordsPerPage;
      if (pageIndex == fullPageCount || pageIndex < memoryPages.size()) {
        System.arraycopy(
            pageIndex == fullPageCount ? currentPage : memoryPages.get((int) pageIndex),
            (int) (wordOffset % wordsPerPage),
            words,
            0,
            wordCount);
        return words;
      }
      readBuffer = readBuffer == null ? allocateBuffer(words.length) : readBuffer;
      long fileOffset = (wordOffset - maxMemoryPageCount * wordsPerPage) * Long.BYTES;
      try {
        for (readBuffer.clear().limit(wordCount * Long.BYTES); readBuffer.hasRemaining(); ) {
          if (requireNonNull(spillFile).read(readBuffer, fileOffset + readBuffer.position()) < 0) {
            throw new EOFException("the file is truncated");
          }
        }
      } catch (IOException e) {
        throw createSpillFileException(e);
      }
      readBuffer.flip().asLongBuffer().get(words, 0, wordCount);
      return words;
    }
  }

  /** Appends one packed column of a chunk and returns its word offset. */
  long append(long[] words, int wordCount) {
    if (currentPageLength + wordCount > wordsPerPage) {
      startNextPage();
    } else if (currentPageLength + wordCount > currentPage.length) {
      currentPage = Arrays.copyOf(currentPage, Math.min(wordsPerPage, 4 * currentPage.length));
    }
    System.arraycopy(words, 0, currentPage, currentPageLength, wordCount);
    currentPageLength += wordCount;
    return fullPageCount * wordsPerPage + currentPageLength - wordCount;
  }

  @Override
  public void close() {
    try {
      if (spillFile != null) {
        spillFile.close();
      }
    } catch (IOException e) {
      throw createSpillFileException(e);
    }
  }

  private void startNextPage() {
    if (fullPageCount < maxMemoryPageCount) {
      memoryPages.add(currentPage);
      currentPage = new long[wordsPerPage];
    } else {
      spillCurrentPage();
    }
    fullPageCount++;
    currentPageLength = 0;
  }

  private void spillCurrentPage() {
    writeBuffer = writeBuffer == null ? allocateBuffer(wordsPerPage) : writeBuffer;
    writeBuffer.clear().asLongBuffer().put(currentPage);
    try {
      if (spillFile == null) {
        spillFile =
            FileChannel.open(
                Files.createTempFile("jtl-analyze", ".tmp"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      }
      while (writeBuffer.hasRemaining()) {
        spillFile.write(writeBuffer);
      }
    } catch (IOException e) {
      throw createSpillFileException(e);
    }
  }

  private static ByteBuffer allocateBuffer(int wordCount) {
    return ByteBuffer.allocateDirect(wordCount * Long.BYTES).order(ByteOrder.nativeOrder());
  }

  private static UserException createSpillFileException(IOException cause) {
    return new UserException(
        "cannot use a temporary file in "
            + System.getProperty("java.io.tmpdir")
            + " (set TMPDIR to a directory with free space)",
        cause);
  }
}
