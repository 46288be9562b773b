package jtlanalyze.diagnostic;

import java.util.List;

/**
 * A warning or issue as a value. Code tests its type and components; only the output formats call
 * {@link #formatMessage}.
 */
public interface Diagnostic {
  /** Returns complete sentences that state the cause and, if there is one, the remedy. */
  String formatMessage();

  static List<String> formatMessages(List<? extends Diagnostic> diagnostics) {
    return diagnostics.stream().map(Diagnostic::formatMessage).toList();
  }
}
