package jtlanalyze.input.csv;

import java.io.IOException;
import java.io.InputStream;
import jtlanalyze.input.ReadOptions;

/** Splits a stream into blocks. Not thread-safe. */
public final class BlockSplitter {
  /** Selects the block boundaries for one format. */
  public interface BoundaryFinder {
    /** Returns how many of the first {@code length} bytes form a block; 0 to request more bytes. */
    int findSplitOffset(byte[] bytes, int length);
  }

  private final InputStream in;
  private final ReadOptions options;
  private final BoundaryFinder boundaryFinder;
  private final ByteBlock remainder = new ByteBlock();
  private long blockCount;
  private boolean endOfStream;
  private byte lastByte = '\n';

  public BlockSplitter(InputStream in, ReadOptions options, BoundaryFinder boundaryFinder) {
    this.boundaryFinder = boundaryFinder;
    this.in = in;
    this.options = options;
  }

  /** Fills {@code block} with the next block. Returns false after the last block. */
  boolean readNextBlock(ByteBlock block) throws IOException {
    if (endOfStream) {
      return false;
    }
    block.index = blockCount++;
    block.length = 0;
    // Doubling a block without a boundary keeps the total cost linear.
    int requestedBytes = Math.max(options.blockBytes(), remainder.length);
    block.ensureCapacity(remainder.length + requestedBytes + 1);
    block.append(remainder.bytes, 0, remainder.length);
    remainder.length = 0;
    // Set before the read so that, if it throws, the other threads see end of stream.
    endOfStream = true;
    int bytesRead =
        options.live()
            ? in.read(block.bytes, block.length, requestedBytes)
            : in.readNBytes(block.bytes, block.length, requestedBytes);
    endOfStream = bytesRead < (options.live() ? 0 : requestedBytes);
    if (bytesRead > 0) {
      block.length += bytesRead;
      lastByte = block.bytes[block.length - 1];
    }
    block.isLast = endOfStream;
    block.lineEndAppended = endOfStream && !ByteBlock.isLineEnd(lastByte);
    if (block.lineEndAppended) {
      block.bytes[block.length++] = '\n';
    } else if (!endOfStream && block.length > 0) {
      int splitOffset = boundaryFinder.findSplitOffset(block.bytes, block.length);
      remainder.append(block.bytes, splitOffset, block.length);
      block.length = splitOffset;
    }
    return true;
  }
}
