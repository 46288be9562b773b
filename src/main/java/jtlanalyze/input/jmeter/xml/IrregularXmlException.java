package jtlanalyze.input.jmeter.xml;

/** Signals that a block is not a {@link RegularBlock}. It may still be well-formed. */
final class IrregularXmlException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private IrregularXmlException() {
    super(null, null, false, false);
  }

  static void requireRegular(boolean condition) {
    if (!condition) {
      throw new IrregularXmlException();
    }
  }
}
