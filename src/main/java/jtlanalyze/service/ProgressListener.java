package jtlanalyze.service;

/** Receives the progress of a use case. Methods may be called from any thread. */
public interface ProgressListener {
  ProgressListener NONE = new ProgressListener() {};

  /** Reports the progress of reading one test. {@code totalBytes} is -1 if unknown. */
  default void onBytesRead(long bytesRead, long totalBytes) {}

  /** Reports that the file with the 1-based {@code fileNumber} is being analyzed. */
  default void onFileStart(int fileNumber, int fileCount) {}

  /** Called when reading ends, also after a failure. */
  default void onReadEnd() {}

  /** Reports an unexpected exception after which the use case continues with other files. */
  default void onInternalError(RuntimeException error) {}
}
