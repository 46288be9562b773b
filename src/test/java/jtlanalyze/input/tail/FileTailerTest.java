package jtlanalyze.input.tail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.input.InputSource;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.SampleBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileTailerTest {
  private static final String HEADER = "timeStamp,elapsed,label,success,failureMessage,bytes\n";

  @TempDir Path tempDirectory;

  /** One modification of the tailed file by a simulated writer. */
  private interface FileOperation {
    void applyTo(Path file) throws IOException;
  }

  private final List<String> recordedEvents = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void reassemblesRowsSplitAtRandomOffsets(int seed) {
    List<String> labels = IntStream.range(0, 200).mapToObj(i -> "商品, \"é\" " + i).toList();
    StringBuilder csv = new StringBuilder(HEADER);
    for (String label : labels) {
      csv.append("1730260000000,5,\"")
          .append(label.replace("\"", "\"\""))
          .append("\",false,\"two\nlines\",1234")
          .append(seed % 2 == 0 ? "\r\n" : "\n");
    }
    byte[] bytes = csv.toString().getBytes(UTF_8);
    Random random = new Random(seed);
    List<FileOperation> operations = new ArrayList<>();
    for (int offset = 0; offset < bytes.length; ) {
      int endOffset = Math.min(bytes.length, offset + 1 + random.nextInt(10 * seed * seed));
      operations.add(createAppendOperation(Arrays.copyOfRange(bytes, offset, endOffset)));
      offset = endOffset;
    }

    ReadSummary readSummary = tailFile(operations.toArray(FileOperation[]::new));

    assertThat(recordedEvents).isEqualTo(labels);
    assertThat(readSummary.skippedRowCount()).isZero();
  }

  @Test
  void waitsForFileCreation() {
    tailFile(file -> {}, file -> {}, createAppendOperation(HEADER + createRow("a")));

    assertThat(recordedEvents).containsExactly("a");
  }

  @Test
  void rereadsTruncatedFileThatGrewBeyondPreviousSize() {
    ReadSummary readSummary =
        tailFile(
            createAppendOperation(HEADER + createRow("a")),
            file -> {}, // The first poll reads only the archive magic bytes.
            file -> Files.writeString(file, HEADER + createRow("b") + createRow("c")));

    assertThat(recordedEvents).containsExactly("a", "truncated", "b", "c");
    assertThat(readSummary.rowCount()).isEqualTo(2);
  }

  @Test
  void readsReplacedFileToEndBeforeNewFile() {
    tailFile(
        createAppendOperation(HEADER + createRow("a")),
        file -> {
          createAppendOperation(createRow("b")).applyTo(file);
          Files.move(file, tempDirectory.resolve("old.jtl"));
          createAppendOperation(HEADER + createRow("c")).applyTo(file);
        });

    assertThat(recordedEvents).containsExactly("a", "b", "replaced", "c");
  }

  @Test
  void acceptsTruncationBeforeHeaderIsComplete() {
    tailFile(
        createAppendOperation("timeSt"),
        file -> Files.writeString(file, ""),
        createAppendOperation(HEADER + createRow("a")));

    assertThat(recordedEvents).containsExactly("truncated", "a");
  }

  @Test
  void excludesIncompleteLastRowFromMalformedRows() {
    ReadSummary readSummary =
        tailFile(
                createAppendOperation(
                    HEADER + createRow("a") + "junk\n" + createRow("b") + "1730260000000,5,c"))
            .excludePendingRow();

    assertThat(recordedEvents).containsExactly("a", "b");
    assertThat(readSummary.skippedRowCount()).isEqualTo(1);
    assertThat(readSummary.malformedRows())
        .extracting(ReadSummary.MalformedRow::lineNumber)
        .containsExactly(3L);
  }

  /** Applies one of {@code operations} before each poll, and interrupts after the last one. */
  private ReadSummary tailFile(FileOperation... operations) {
    Path file = tempDirectory.resolve("results.jtl");
    Iterator<FileOperation> remainingOperations = List.of(operations).iterator();
    BooleanSupplier isInterrupted =
        () -> {
          if (!remainingOperations.hasNext()) {
            return true;
          }
          try {
            remainingOperations.next().applyTo(file);
            return false;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    try (ExecutionContext context = new ExecutionContext()) {
      return new FileTailer(
              context,
              ReadOptions.createDefault(ZoneOffset.UTC),
              Long.MAX_VALUE,
              isInterrupted,
              new RecordingListener())
          .tailInput(InputSource.of(file))
          .get(0);
    }
  }

  private static String createRow(String label) {
    return "1730260000000,5," + label + ",true,,10\n";
  }

  private static FileOperation createAppendOperation(String text) {
    return createAppendOperation(text.getBytes(UTF_8));
  }

  private static FileOperation createAppendOperation(byte[] bytes) {
    return file -> Files.write(file, bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  private final class RecordingListener implements FileTailer.Listener {
    @Override
    public void accept(SampleBatch batch) {
      batch.getSamples().forEach(sample -> recordedEvents.add(sample.label()));
    }

    @Override
    public void onIdle(boolean hasIncompleteRow) {}

    @Override
    public void onRestart(String restartReason, List<ReadSummary> summaries) {
      recordedEvents.add(restartReason);
    }

    @Override
    public boolean shouldStop() {
      return false;
    }
  }
}
