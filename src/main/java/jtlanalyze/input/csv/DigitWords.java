package jtlanalyze.input.csv;

/**
 * Converts up to eight decimal digits in parallel, as the bytes of a little-endian word. The exit
 * branch of a loop over the digits would usually be mispredicted.
 */
final class DigitWords {
  /** The value of one unit in the word that precedes a full word. */
  static final long BASE = 100_000_000;

  private DigitWords() {}

  /** Returns the digit values of the first 1 to 8 bytes of {@code text}, after leading zeros. */
  static long alignDigits(long text, int digitCount) {
    return (text ^ 0x3030303030303030L) << (Long.SIZE - digitCount * Byte.SIZE);
  }

  /** Returns 0 if every byte of a result of {@link #alignDigits} is a digit value. */
  static long markNonDigits(long digits) {
    return ((digits + 0x7676767676767676L) | digits) & 0x8080808080808080L;
  }

  /** Returns the number that a valid result of {@link #alignDigits} represents. */
  static long convertDigits(long digits) {
    long twoDigitGroups = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
    long fourDigitGroups = (twoDigitGroups * 100 + (twoDigitGroups >>> 16)) & 0x0000FFFF0000FFFFL;
    return (fourDigitGroups * 10_000 + (fourDigitGroups >>> 32)) & 0xFFFFFFFFL;
  }
}
