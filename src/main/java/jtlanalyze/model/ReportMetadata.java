package jtlanalyze.model;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import jtlanalyze.text.SecretMasker;

/**
 * The user's description of a run, such as a build number, which every report displays.
 *
 * @param valuesByKey in display order; the constructor masks secrets
 */
public record ReportMetadata(Map<String, String> valuesByKey) {
  public static final ReportMetadata EMPTY = new ReportMetadata(Map.of());

  public ReportMetadata {
    Map<String, String> maskedValuesByKey = new LinkedHashMap<>();
    valuesByKey.forEach(
        (key, value) ->
            maskedValuesByKey.put(
                SecretMasker.maskName(key), SecretMasker.maskNamedValue(key, value)));
    valuesByKey = Collections.unmodifiableMap(maskedValuesByKey);
  }

  /** Returns "key: value" for each entry on one line; an empty string if there are none. */
  public String formatEntries() {
    return valuesByKey.entrySet().stream()
        .map(entry -> entry.getKey() + ": " + entry.getValue())
        .collect(joining(" · "));
  }
}
