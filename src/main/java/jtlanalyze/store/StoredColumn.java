package jtlanalyze.store;

import jtlanalyze.model.ThreadIds;

/** The columns of a {@link SampleTable}. Strings are dictionary-encoded as integer IDs. */
public enum StoredColumn implements ColumnExpression {
  END_MS,
  ELAPSED_MS,
  COUNT,
  LABEL,
  /** 0 for a successful sample, otherwise the error ID plus 1. */
  ERROR,
  RESPONSE_CODE,
  ORIGIN,
  /** See {@link ThreadIds#getThreadKey}. Unique within an origin. */
  THREAD_KEY,
  RECEIVED_BYTES,
  SENT_BYTES,
  GROUP_THREADS,
  ALL_THREADS,
  LATENCY_MS,
  CONNECT_MS,
  IDLE_MS,
  /** The 1-based number of the first line, in the file of the origin. */
  LINE_NUMBER;

  @Override
  public void evaluateRows(RowChunk chunk, long[] values) {
    chunk.unpackColumn(ordinal(), values);
  }
}
