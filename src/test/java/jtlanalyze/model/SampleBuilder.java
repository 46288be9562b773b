package jtlanalyze.model;

/** Builds samples for tests, with neutral values for what is not set. */
public final class SampleBuilder {
  private final long endMs;
  private final int elapsedMs;
  private String label = "Home";
  private SampleRole role = SampleRole.REQUEST;
  private SampleError error;
  private long receivedBytes;
  private int latencyMs;
  private int threadCount;

  public SampleBuilder(long endMs, int elapsedMs) {
    this.endMs = endMs;
    this.elapsedMs = elapsedMs;
  }

  public SampleBuilder setLabel(String newLabel) {
    label = newLabel;
    return this;
  }

  public SampleBuilder setRole(SampleRole newRole) {
    role = newRole;
    return this;
  }

  public SampleBuilder setSuccess(boolean isSuccess) {
    error = isSuccess ? null : new SampleError("500", "500");
    return this;
  }

  public SampleBuilder setReceivedBytes(long newReceivedBytes) {
    receivedBytes = newReceivedBytes;
    return this;
  }

  public SampleBuilder setLatencyMs(int newLatencyMs) {
    latencyMs = newLatencyMs;
    return this;
  }

  public SampleBuilder setThreadCount(int newThreadCount) {
    threadCount = newThreadCount;
    return this;
  }

  public Sample build() {
    return new Sample(
        endMs,
        elapsedMs,
        1,
        label,
        role,
        "200",
        error,
        "Users",
        ThreadIds.UNKNOWN,
        "",
        receivedBytes,
        0,
        threadCount,
        threadCount,
        latencyMs,
        0,
        0,
        0,
        ProjectedValues.NONE);
  }
}
