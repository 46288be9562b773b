package jtlanalyze.input.jmeter.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import jtlanalyze.input.DecodingErrorMarker;
import jtlanalyze.input.csv.ByteBlock;

/** Decodes UTF-8 blocks that end at character boundaries. Not thread-safe. */
final class BlockTextDecoder {
  private final CharsetDecoder decoder = DecodingErrorMarker.createMarkingDecoder(UTF_8);
  private CharBuffer chars = CharBuffer.allocate(0);

  /** The result is valid until the next call. */
  CharBuffer decodeBlock(ByteBlock block) {
    int byteCount = block.length - (block.lineEndAppended ? 1 : 0);
    if (chars.capacity() < byteCount) {
      chars = CharBuffer.allocate(byteCount + byteCount / 4);
    }
    decoder.reset().decode(ByteBuffer.wrap(block.bytes, 0, byteCount), chars.clear(), true);
    return chars.flip();
  }
}
