package jtlanalyze.diagnosis.attribution;

import java.util.Locale;
import jtlanalyze.diagnosis.timing.PhaseTimes;

/** A part of the response time, as in {@link PhaseTimes}. */
public enum RequestPhase {
  CONNECT,
  SERVER,
  DOWNLOAD;

  /** Returns the mean duration of this phase in {@code times}. */
  public double getMeanMs(PhaseTimes times) {
    return switch (this) {
      case CONNECT -> times.connectMs();
      case SERVER -> times.serverMs();
      case DOWNLOAD -> times.downloadMs();
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
