package jtlanalyze.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class RunSnapshotStoreTest {
  @Test
  void restoresSpilledSnapshotsUnchanged() throws IOException {
    RunSnapshot baselineSnapshot;
    try (InputStream in =
        Files.newInputStream(Path.of("src/test/resources/baselines/version-1.json"))) {
      baselineSnapshot = BaselineReader.readSnapshot("stored", in);
    }
    RunSnapshot snapshotWithoutLabels =
        new RunSnapshot(
            "bare",
            baselineSnapshot.metadata(),
            List.of(),
            baselineSnapshot.netTotal(),
            new TreeMap<>());
    try (RunSnapshotStore store = new RunSnapshotStore(0)) {
      Supplier<RunSnapshot> firstSupplier = store.storeSnapshot(baselineSnapshot);
      assertThat(toJson(firstSupplier.get())).isEqualTo(toJson(baselineSnapshot));
      Supplier<RunSnapshot> secondSupplier = store.storeSnapshot(snapshotWithoutLabels);
      assertThat(toJson(secondSupplier.get())).isEqualTo(toJson(snapshotWithoutLabels));
      assertThat(toJson(firstSupplier.get())).isEqualTo(toJson(baselineSnapshot));
      assertThat(secondSupplier.get().name()).isEqualTo("bare");
    }
  }

  private static String toJson(RunSnapshot snapshot) throws IOException {
    StringWriter buffer = new StringWriter();
    BaselineWriter.renderMinimalSummary(snapshot).writeTo(buffer);
    return buffer.toString();
  }
}
