package jtlanalyze.input;

import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;

/**
 * Replaces bytes that are invalid in a file's encoding with {@code MARKER} and continues decoding.
 * Such bytes are ignored in a response body or truncated row, and are an error in a decoded field.
 */
public final class DecodingErrorMarker {
  /** A Unicode noncharacter, which does not occur in valid text. */
  public static final String MARKER = "\uFDD0";

  private DecodingErrorMarker() {}

  public static Reader createMarkingReader(InputStream in, Charset encoding) {
    return new InputStreamReader(in, createMarkingDecoder(encoding));
  }

  public static CharsetDecoder createMarkingDecoder(Charset encoding) {
    return encoding
        .newDecoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .onUnmappableCharacter(CodingErrorAction.REPLACE)
        .replaceWith(MARKER);
  }
}
