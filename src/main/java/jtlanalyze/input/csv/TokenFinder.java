package jtlanalyze.input.csv;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Lists the offsets of the tokens in CSV bytes: delimiters, quotes, and control characters.
 * Performance-critical: each loop is almost free of branches.
 */
final class TokenFinder {
  /** The bytes are examined in groups of this many, one for each bit of a word. */
  private static final int GROUP_BYTES = Long.SIZE;

  private static final long ONE_PER_BYTE = 0x0101010101010101L;
  private static final long LOW_SEVEN_BITS_MASK = 0x7F * ONE_PER_BYTE;

  /** Multiplying by this packs the high bit of each byte into the most significant byte. */
  private static final long PACK_MULTIPLIER = 0x0002040810204081L;

  private long[] words = {};
  private byte[] bitmap = {};
  private int[] tokenOffsets = {};
  private int tokenCount;
  private int[] specialTokens = {};
  private int specialIndex;

  /**
   * Returns the ascending token offsets in a shared array. It writes NULs after the end of {@code
   * content}, so the offset {@code content.length} is always listed, as a sentinel.
   */
  int[] findTokens(ByteBlock content, char delimiter) {
    int groupCount = content.length / GROUP_BYTES + 1;
    int paddedLength = groupCount * GROUP_BYTES;
    int wordCount = paddedLength / Long.BYTES;
    if (words.length < wordCount) {
      words = new long[wordCount];
      bitmap = new byte[wordCount];
      tokenOffsets = new int[paddedLength + GROUP_BYTES];
      specialTokens = new int[paddedLength];
    }
    content.ensureCapacity(paddedLength);
    Arrays.fill(content.bytes, content.length, paddedLength, (byte) 0);
    ByteBuffer.wrap(content.bytes)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asLongBuffer()
        .get(words, 0, wordCount);
    markTokens(words, wordCount, delimiter * ONE_PER_BYTE);
    packHighBits(words, wordCount, bitmap);
    tokenCount = listSetBits(bitmap, groupCount, tokenOffsets);
    listSpecialTokens(content.bytes, tokenOffsets, tokenCount, (byte) delimiter, specialTokens);
    specialIndex = 0;
    return tokenOffsets;
  }

  /** Returns the number of offsets of the last call to {@link #findTokens}, sentinels included. */
  int getTokenCount() {
    return tokenCount;
  }

  /**
   * Returns the index of the first token from {@code tokenIndex} on that is special: not a
   * delimiter, or a delimiter before a space. {@code tokenIndex} must not decrease between calls.
   */
  int findSpecialToken(int tokenIndex) {
    while (specialTokens[specialIndex] < tokenIndex) {
      specialIndex++;
    }
    return specialTokens[specialIndex];
  }

  /**
   * Sets only the high bit of each byte that is a token. JDK 17 vectorizes this loop, but not one
   * with a third comparison.
   */
  private static void markTokens(long[] words, int wordCount, long delimiterWord) {
    for (int i = 0; i < wordCount; i++) {
      long word = words[i];
      long lowBits = word & LOW_SEVEN_BITS_MASK;
      // Each sum carries into a byte's high bit unless the byte is that type of token. Flipping
      // one bit makes the quote the successor of the control characters.
      words[i] =
          ~((((lowBits ^ delimiterWord) + LOW_SEVEN_BITS_MASK)
                  & ((lowBits ^ (('"' ^ ' ') * ONE_PER_BYTE)) + (0x7F - ' ') * ONE_PER_BYTE))
              | word
              | LOW_SEVEN_BITS_MASK);
    }
  }

  private static void packHighBits(long[] words, int wordCount, byte[] bitmap) {
    for (int i = 0; i < wordCount; i++) {
      bitmap[i] = (byte) ((words[i] * PACK_MULTIPLIER) >>> (Long.SIZE - Byte.SIZE));
    }
  }

  private static int listSetBits(byte[] bitmap, int groupCount, int[] offsets) {
    int offsetCount = 0;
    for (int group = 0; group < groupCount; group++) {
      long bits = ByteSlice.readWord(bitmap, group * Long.BYTES);
      int baseOffset = group * GROUP_BYTES;
      int index = offsetCount;
      offsetCount += Long.bitCount(bits);
      // Writing surplus offsets, which the next group overwrites, avoids a mispredicted loop exit.
      bits = listFourBits(bits, baseOffset, offsets, index);
      bits = listFourBits(bits, baseOffset, offsets, index + 4);
      index += 8;
      do {
        bits = listFourBits(bits, baseOffset, offsets, index);
        index += 4;
      } while (bits != 0);
    }
    return offsetCount;
  }

  /** Lists the four lowest set bits of {@code bits}, and returns the remaining bits. */
  private static long listFourBits(long bits, int baseOffset, int[] offsets, int index) {
    long bitsAfterFirst = bits & (bits - 1);
    long bitsAfterSecond = bitsAfterFirst & (bitsAfterFirst - 1);
    long bitsAfterThird = bitsAfterSecond & (bitsAfterSecond - 1);
    offsets[index + 3] = baseOffset + Long.numberOfTrailingZeros(bitsAfterThird);
    offsets[index] = baseOffset + Long.numberOfTrailingZeros(bits);
    offsets[index + 1] = baseOffset + Long.numberOfTrailingZeros(bitsAfterFirst);
    offsets[index + 2] = baseOffset + Long.numberOfTrailingZeros(bitsAfterSecond);
    return bitsAfterThird & (bitsAfterThird - 1);
  }

  private static void listSpecialTokens(
      byte[] bytes, int[] offsets, int tokenCount, byte delimiter, int[] specialTokens) {
    int specialCount = 0;
    for (int i = 0; i < tokenCount; i++) {
      if (bytes[offsets[i]] != delimiter || bytes[offsets[i] + 1] == ' ') {
        specialTokens[specialCount++] = i;
      }
    }
  }
}
