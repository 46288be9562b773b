package jtlanalyze.model;

/**
 * Packs the suffix of a JMeter thread name, such as "2-17" in "Buyers 2-17", into one value. An
 * open-model test starts a thread per arrival, so a dictionary of thread names would be unbounded.
 */
public final class ThreadIds {
  /** The ID of a thread whose name has no numeric suffix. */
  public static final long UNKNOWN = 0;

  private ThreadIds() {}

  /** Packs non-negative numbers. {@code groupNumber} is 0 if the suffix is a single number. */
  public static long of(int groupNumber, int threadNumber) {
    return (long) groupNumber << Integer.SIZE | (threadNumber + 1L);
  }

  public static int getGroupNumber(long threadId) {
    return (int) (threadId >>> Integer.SIZE);
  }

  /** Returns the thread number plus 1, or 0 for {@link #UNKNOWN}. */
  public static int getThreadKey(long threadId) {
    return (int) threadId;
  }

  /** Reconstructs a thread name from its group name, group number and {@link #getThreadKey}. */
  public static String formatThreadName(String threadGroup, int groupNumber, int threadKey) {
    return threadKey == 0
        ? threadGroup
        : threadGroup + " " + (groupNumber == 0 ? "" : groupNumber + "-") + (threadKey - 1);
  }
}
