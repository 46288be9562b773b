package jtlanalyze.diagnosis.load;

/**
 * The highest load step that the system handled.
 *
 * @param limit what the next step exceeded; {@link Limit#NONE} if the test never reached a limit
 */
public record Capacity(LoadStep step, Limit limit) {
  /** The criterion that excludes the steps above the capacity. */
  public enum Limit {
    NONE,
    SLO,
    ERROR_RATE,
    SATURATION
  }

  public boolean isLimitReached() {
    return limit != Limit.NONE;
  }
}
