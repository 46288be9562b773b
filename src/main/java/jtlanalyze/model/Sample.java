package jtlanalyze.model;

import org.jspecify.annotations.Nullable;

/**
 * One result from a CSV or XML file. Strings are trimmed and NFC-normalized. A missing column
 * yields 0 or the empty string.
 *
 * @param endMs epoch milliseconds, or {@link #NO_TIMESTAMP}
 * @param sampleCount number of samples represented: 1, except in JMeter's statistical batch mode,
 *     where durations are per-sample means and byte counts are totals
 * @param label the unmasked label, which may contain secrets
 * @param error null for a successful sample
 * @param threadGroup the thread name without its numeric suffix
 * @param threadId the suffix of the thread name; see {@link ThreadIds}
 * @param idleMs the pauses within a transaction that {@code elapsedMs} excludes
 * @param relativeLineNumber the sample's first line; see {@link SampleBatch#lineOffset}
 */
public record Sample(
    long endMs,
    int elapsedMs,
    int sampleCount,
    String label,
    SampleRole role,
    String responseCode,
    @Nullable SampleError error,
    String threadGroup,
    long threadId,
    String hostname,
    long receivedBytes,
    long sentBytes,
    int groupThreadCount,
    int totalThreadCount,
    int latencyMs,
    int connectMs,
    int idleMs,
    long relativeLineNumber,
    ProjectedValues projectedValues) {

  public static final long NO_TIMESTAMP = 0;
}
