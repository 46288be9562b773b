package jtlanalyze.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.function.Supplier;
import jtlanalyze.diagnostic.UserException;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Stores run snapshots in memory up to a label count limit, and spills further snapshots to a
 * temporary file.
 */
public final class RunSnapshotStore implements AutoCloseable {
  /** The snapshot of a label with many samples takes up to 4 KB. */
  private static final int MAX_LABELS_IN_MEMORY = 10_000;

  private int remainingLabelCapacity;
  private @Nullable FileChannel spillFile;

  public RunSnapshotStore() {
    this(MAX_LABELS_IN_MEMORY);
  }

  RunSnapshotStore(int maxLabelsInMemory) {
    remainingLabelCapacity = maxLabelsInMemory;
  }

  /** Stores {@code snapshot} and returns a supplier that loads it. */
  public synchronized Supplier<RunSnapshot> storeSnapshot(RunSnapshot snapshot) {
    if (snapshot.labels().size() < remainingLabelCapacity) {
      remainingLabelCapacity -= snapshot.labels().size() + 1;
      return () -> snapshot;
    }
    try {
      if (spillFile == null) {
        spillFile =
            FileChannel.open(
                Files.createTempFile("jtl-analyze-", ".json"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      }
      long fileOffset = spillFile.size();
      Writer out = Channels.newWriter(spillFile.position(fileOffset), UTF_8);
      BaselineWriter.renderMinimalSummary(snapshot).writeTo(out);
      out.flush();
      String runName = snapshot.name();
      return () -> readSnapshot(runName, fileOffset);
    } catch (IOException e) {
      throw createSpillFileException(e);
    }
  }

  @Override
  public synchronized void close() {
    try {
      if (spillFile != null) {
        spillFile.close();
      }
    } catch (IOException e) {
      throw createSpillFileException(e);
    }
  }

  private synchronized RunSnapshot readSnapshot(String runName, long fileOffset) {
    try {
      InputStream in = Channels.newInputStream(requireNonNull(spillFile).position(fileOffset));
      return BaselineReader.readSnapshot(runName, CloseShieldInputStream.wrap(in));
    } catch (IOException e) {
      throw createSpillFileException(e);
    }
  }

  private static UserException createSpillFileException(IOException cause) {
    return new UserException(
        "cannot use a temporary file (set TMPDIR to a directory with free space)", cause);
  }
}
