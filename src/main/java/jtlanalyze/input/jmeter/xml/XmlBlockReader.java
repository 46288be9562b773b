package jtlanalyze.input.jmeter.xml;

import java.io.IOException;
import java.nio.CharBuffer;
import jtlanalyze.input.csv.BlockPipeline;
import jtlanalyze.input.csv.ByteBlock;

/** Supplies the characters of a block, and then those of the following blocks of the pipeline. */
final class XmlBlockReader {
  private final BlockPipeline pipeline;
  private final BlockTextDecoder decoder = new BlockTextDecoder();
  private final ByteBlock nextBlock = new ByteBlock();
  private CharBuffer chars = CharBuffer.allocate(0);
  private boolean isLastBlock;

  XmlBlockReader(BlockPipeline pipeline) {
    this.pipeline = pipeline;
  }

  /** Continues with a block. All characters of the previous block must have been read. */
  void setBlock(CharBuffer blockChars, boolean isLast) {
    chars = blockChars;
    isLastBlock = isLast;
  }

  /** Returns whether the next character is the first of a block. */
  boolean isAtBlockEnd() {
    return !chars.hasRemaining() && !isLastBlock;
  }

  /** Returns the number of characters copied to {@code target}, or -1 at the end of the file. */
  int read(char[] target, int offset, int length) throws IOException {
    while (isAtBlockEnd()) {
      pipeline.takeNextBlock(nextBlock);
      setBlock(decoder.decodeBlock(nextBlock), nextBlock.isLast);
    }
    int charCount = Math.min(length, chars.remaining());
    chars.get(target, offset, charCount);
    return charCount == 0 ? -1 : charCount;
  }
}
