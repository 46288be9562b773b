package jtlanalyze.text;

import java.util.function.Function;

/** Replaces credentials with {@code ***}. Each method is idempotent and runs in linear time. */
public final class SecretMasker {
  /** Bounds the run time. A text that is still unstable is masked entirely. */
  private static final int MAX_SCAN_COUNT = 8;

  private SecretMasker() {}

  /** Masks secrets in an error message or another excerpt of a request or response. */
  public static String maskSecrets(String text) {
    return maskUntilStable(text, input -> SecretScanner.scanText(input, true));
  }

  /**
   * Masks secrets in a label, a thread group name or a gate scope. Names that become equal are
   * merged, and stored baselines match by the masked label, so ambiguous forms such as "Password:
   * reset" are preserved, and the output for an already recognized form must not change.
   */
  public static String maskName(String name) {
    return maskUntilStable(name, input -> SecretScanner.scanText(input, false));
  }

  /** As {@link #maskName}, for the source of a regular expression. The result is for display. */
  public static String maskPattern(String regex) {
    return maskUntilStable(regex, PatternDecoder::scanPattern);
  }

  /** Returns whether a column or sample variable called {@code name} contains a secret. */
  public static boolean isSecretName(String name) {
    return SecretNames.isSecretName(name);
  }

  /** Masks all of {@code value} if {@code name} is that of a secret, or else the secrets in it. */
  public static String maskNamedValue(String name, String value) {
    return isSecretName(name) ? MaskBuffer.MASK : maskSecrets(value);
  }

  /** In malformed text, a mask can remove a delimiter and so expose another form. */
  private static String maskUntilStable(String text, Function<String, MaskBuffer> scanner) {
    String currentText = text;
    for (int i = 0; i < MAX_SCAN_COUNT; i++) {
      MaskBuffer buffer = scanner.apply(currentText);
      String maskedText = buffer.applyMasks();
      if (!buffer.isRescanRequired() || maskedText.equals(currentText)) {
        return maskedText;
      }
      currentText = maskedText;
    }
    return MaskBuffer.MASK;
  }
}
