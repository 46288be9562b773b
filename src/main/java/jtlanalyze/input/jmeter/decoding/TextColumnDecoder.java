package jtlanalyze.input.jmeter.decoding;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jtlanalyze.input.csv.ByteSlice;
import jtlanalyze.input.csv.ByteSliceCache;
import jtlanalyze.model.SampleColumns;
import jtlanalyze.model.SampleError;
import jtlanalyze.model.SampleField;
import jtlanalyze.text.SecretMasker;

/** Decodes the text columns of rows through dictionaries. Not thread-safe. */
final class TextColumnDecoder {
  private static final Pattern DECIMAL_CODE_PATTERN = Pattern.compile("(\\d{3})[.,]0+");

  private final DictionaryDecoder labelDecoder = new DictionaryDecoder(ByteSlice::decodeText);
  private final DictionaryDecoder hostnameDecoder =
      new DictionaryDecoder(TextColumnDecoder::decodeName);
  private final DictionaryDecoder responseCodeDecoder =
      new DictionaryDecoder(TextColumnDecoder::decodeResponseCode);
  private final ThreadNameDecoder threadNameDecoder =
      new ThreadNameDecoder(new DictionaryDecoder(TextColumnDecoder::decodeName));
  private final ByteSliceCache<String> messageCache =
      ByteSliceCache.createForMessages(slice -> SecretMasker.maskSecrets(slice.decodeText()));
  private final ByteSliceCache<SampleError> assertionErrorCache =
      ByteSliceCache.createForMessages(
          slice -> SampleError.ofAssertion(SecretMasker.maskSecrets(slice.decodeText())));

  void decodeColumns(RowRange rows) {
    SampleColumns target = rows.target();
    labelDecoder.decodeColumn(rows, SampleField.LABEL, target.labels);
    responseCodeDecoder.decodeUniformColumn(rows, SampleField.RESPONSE_CODE, target.responseCodes);
    threadNameDecoder.decodeColumn(rows);
    hostnameDecoder.decodeColumn(rows, SampleField.HOSTNAME, target.hostnames);
  }

  SampleError decodeError(SampleFieldAccessor fields, String responseCode) {
    ByteSlice failureMessage = fields.getField(SampleField.FAILURE_MESSAGE);
    if (SampleError.isAssertionFailure(responseCode, !failureMessage.isBlank())) {
      return assertionErrorCache.get(
          failureMessage.truncateToLength(SampleDecoder.MAX_MESSAGE_BYTES));
    }
    ByteSlice message = fields.getField(SampleField.RESPONSE_MESSAGE);
    return SampleError.ofResponse(
        responseCode, messageCache.get(message.truncateToLength(SampleDecoder.MAX_MESSAGE_BYTES)));
  }

  private static String decodeName(ByteSlice slice) {
    return SecretMasker.maskName(slice.decodeText());
  }

  private static String decodeResponseCode(ByteSlice slice) {
    String responseCode =
        SecretMasker.maskSecrets(
            slice.truncateToLength(SampleDecoder.MAX_MESSAGE_BYTES).decodeText());
    Matcher decimalMatcher = DECIMAL_CODE_PATTERN.matcher(responseCode);
    return decimalMatcher.matches() ? decimalMatcher.group(1) : responseCode;
  }
}
