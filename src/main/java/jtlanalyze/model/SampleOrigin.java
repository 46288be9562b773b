package jtlanalyze.model;

/**
 * The load generator and thread group that produced a sample.
 *
 * @param hostname the Hostname column; empty if absent
 * @param workerPrefix the part of the thread name that a remote worker adds, with its trailing
 *     hyphen; empty if there is none
 * @param threadGroup the group name without {@code workerPrefix}
 * @param groupNumber see {@link ThreadIds}
 */
public record SampleOrigin(
    String fileName, String hostname, String workerPrefix, String threadGroup, int groupNumber) {
  /** Identifies the load generator; JMeter reports thread counts per generator. */
  public String getGeneratorKey() {
    return fileName + "\n" + hostname + "\n" + workerPrefix;
  }

  /** Returns a short name of the generator: its worker prefix, its host name, or else its file. */
  public String getGeneratorName() {
    if (!workerPrefix.isEmpty()) {
      return workerPrefix.substring(0, workerPrefix.length() - 1);
    }
    return hostname.isEmpty() ? fileName : hostname;
  }

  /** Returns a copy whose {@code workerPrefix} has the first {@code prefixLength} characters. */
  public SampleOrigin withPrefixLength(int prefixLength) {
    String name = getPrefixedThreadGroup();
    return new SampleOrigin(
        fileName,
        hostname,
        name.substring(0, prefixLength),
        name.substring(prefixLength),
        groupNumber);
  }

  /** Returns the group name as written in the file. */
  public String getPrefixedThreadGroup() {
    return workerPrefix + threadGroup;
  }
}
