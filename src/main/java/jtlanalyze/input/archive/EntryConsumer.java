package jtlanalyze.input.archive;

import java.io.IOException;
import java.io.InputStream;

/** Receives the entries of one archive in stored order, without its directories. */
interface EntryConsumer {
  /** {@code content} decodes from {@code source}, and is valid only during this call. */
  void acceptFile(String path, InputStream content, PeekableInputStream source) throws IOException;

  /** Discards the rest of {@code content}, within the {@link ExpansionLimit}. */
  void skipContent(InputStream content, PeekableInputStream source) throws IOException;

  /** {@code target} is relative to the directory of {@code path}. */
  void acceptSymbolicLink(String path, String target) throws IOException;
}
