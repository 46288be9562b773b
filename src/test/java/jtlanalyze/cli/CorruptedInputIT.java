package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jtlanalyze.cli.CommandResult.runCommand;
import static jtlanalyze.input.archive.ArchiveFixtures.compressBytes;
import static jtlanalyze.input.archive.ArchiveFixtures.createTar;
import static jtlanalyze.input.archive.ArchiveFixtures.createZip;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdCompressCtx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.io.file.PathUtils;

/**
 * Corrupts a run whose failures are all in one range of rows, so that a reader that silently loses
 * the range would pass the gate. The result must be a failed gate or no verdict.
 *
 * <p>The only corruption that is excluded is truncation of CSV exactly at a row's end, before or
 * after its line feed: that leaves a valid, shorter file. So would truncation between two digits of
 * the last field, which has one digit here.
 */
@PropertyDefaults(tries = 40, shrinking = ShrinkingMode.OFF)
class CorruptedInputIT {
  private static final String SEED = "20240607";
  private static final int ROW_COUNT = 200;
  private static final int FAILURE_START_INDEX = 150;

  /** The failing row count is within the default --max-skipped limit. */
  private static final int FAILURE_END_INDEX = FAILURE_START_INDEX + 3;

  private static final int COLUMN_COUNT = 17;
  private static final int EXIT_PASSED = 0;
  private static final int EXIT_FAILED = 1;
  private static final int EXIT_NO_VERDICT = 2;

  enum Format {
    CSV(
        "timeStamp,elapsed,label,responseCode,responseMessage,threadName,dataType,success,"
            + "failureMessage,bytes,sentBytes,grpThreads,allThreads,URL,Latency,IdleTime,Connect\n",
        "%d,%d,Home,%d,%s,Users 1-%d,text,%b,,512,128,2,2,http://shop.test/,20,0,3\n",
        ""),
    XML(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testResults version=\"1.2\">\n",
        "<httpSample ts=\"%d\" t=\"%d\" lb=\"Home\" rc=\"%d\" rm=\"%s\" tn=\"Users 1-%d\" s=\"%b\"/>\n",
        "</testResults>");

    private final String header;
    private final String rowFormat;
    private final String footer;

    Format(String header, String rowFormat, String footer) {
      this.header = header;
      this.rowFormat = rowFormat;
      this.footer = footer;
    }

    String formatRun(boolean includesFailures) {
      StringBuilder text = new StringBuilder(header);
      for (int i = 0; i < ROW_COUNT; i++) {
        if (includesFailures || isSuccess(i)) {
          text.append(formatRow(i));
        }
      }
      return text.append(footer).toString();
    }

    /** Returns the offset of row {@code rowIndex} in the run that includes the failures. */
    int getRowOffset(int rowIndex) {
      int offset = header.length();
      for (int i = 0; i < rowIndex; i++) {
        offset += formatRow(i).length();
      }
      return offset;
    }

    private String formatRow(int rowIndex) {
      boolean isSuccess = isSuccess(rowIndex);
      return rowFormat.formatted(
          1_730_000_000_000L + rowIndex * 100L,
          40 + rowIndex % 37,
          isSuccess ? 200 : 503,
          isSuccess ? "OK" : "Service Unavailable",
          1 + rowIndex % 2,
          isSuccess);
    }

    private static boolean isSuccess(int rowIndex) {
      return rowIndex < FAILURE_START_INDEX || rowIndex >= FAILURE_END_INDEX;
    }
  }

  enum Container {
    GZIP("run.jtl.gz"),
    BZIP2("run.jtl.bz2"),
    XZ("run.jtl.xz"),
    ZSTD("run.jtl.zst"),
    ZIP("run.zip"),
    TAR_GZIP("run.tar.gz");

    private final String fileName;

    Container(String fileName) {
      this.fileName = fileName;
    }

    /** In an archive, {@code content} follows an entry that passes the gate. */
    byte[] packContent(byte[] content) throws IOException {
      Map<String, byte[]> entries = Map.of("a.jtl", encodeRun(Format.CSV, false), "b.jtl", content);
      return switch (this) {
        case GZIP -> compressBytes("gz", content);
        case BZIP2 -> compressBytes("bzip2", content);
        case XZ -> compressBytes("xz", content);
        case ZSTD -> compressWithZstdChecksum(content);
        case ZIP -> createZip(entries);
        case TAR_GZIP -> compressBytes("gz", createTar(entries));
      };
    }

    /** The zstd command writes a checksum by default, but the library does not. */
    private static byte[] compressWithZstdChecksum(byte[] content) {
      try (ZstdCompressCtx compressor = new ZstdCompressCtx()) {
        return compressor.setChecksum(true).compress(content);
      }
    }
  }

  @Property
  void passesOnlyWithoutFailingRange(@ForAll Format format, @ForAll boolean includesFailures)
      throws IOException {
    byte[] content = encodeRun(format, includesFailures);
    int expectedStatus = includesFailures ? EXIT_FAILED : EXIT_PASSED;

    assertThat(runGate("run.jtl", content, false).exitStatus()).isEqualTo(expectedStatus);
    for (Container container : Container.values()) {
      CommandResult result = runGate(container.fileName, container.packContent(content), true);
      assertThat(result.exitStatus()).as("%s: %s", container, result).isEqualTo(expectedStatus);
    }
  }

  @Property(seed = SEED)
  void rejectsTruncationBeforeFailingRange(@ForAll Format format, @ForAll Random random)
      throws IOException {
    byte[] content = encodeRun(format, true);
    int length = random.nextInt(1, format.getRowOffset(FAILURE_START_INDEX + 1));
    Assume.that(format == Format.XML || (content[length - 1] != '\n' && content[length] != '\n'));

    assertNoPass("run.jtl", Arrays.copyOf(content, length), random, "truncated to " + length);
  }

  @Property(seed = SEED)
  void rejectsNulsOverFailingRange(@ForAll Format format, @ForAll Random random)
      throws IOException {
    byte[] content = encodeRun(format, true);
    int startOffset = format.getRowOffset(FAILURE_START_INDEX) - random.nextInt(200);
    int endOffset =
        random.nextInt(4) == 0
            ? content.length
            : format.getRowOffset(FAILURE_END_INDEX) + random.nextInt(200);
    Arrays.fill(content, startOffset, endOffset, (byte) 0);

    assertNoPass("run.jtl", content, random, "NULs from " + startOffset + " to " + endOffset);
  }

  @Property(seed = SEED)
  void rejectsUnmatchedQuotesAroundFailingRange(@ForAll Random random) throws IOException {
    int openingColumn = random.nextInt(COLUMN_COUNT);
    // Two quotes in the same column enclose one valid field, and leave the field count intact.
    int closingColumn = random.nextInt(3) > 0 ? openingColumn : random.nextInt(COLUMN_COUNT);
    List<String[]> rows =
        Format.CSV.formatRun(true).lines().skip(1).map(row -> row.split(",", -1)).toList();
    String[] openingRow = rows.get(FAILURE_START_INDEX - random.nextInt(3));
    openingRow[openingColumn] = '"' + openingRow[openingColumn];
    if (random.nextInt(5) > 0) {
      rows.get(FAILURE_END_INDEX - 1 + random.nextInt(3))[closingColumn] += '"';
    }
    StringBuilder text = new StringBuilder(Format.CSV.header);
    rows.forEach(row -> text.append(String.join(",", row)).append('\n'));

    assertNoPass(
        "run.jtl",
        text.toString().getBytes(UTF_8),
        random,
        "quotes in columns " + openingColumn + " and " + closingColumn);
  }

  @Property(seed = SEED, tries = 100)
  void rejectsCorruptContainer(
      @ForAll Container container, @ForAll Format format, @ForAll Random random)
      throws IOException {
    byte[] bytes = container.packContent(encodeRun(format, true));
    int offset = random.nextInt(bytes.length);
    String corruptionDescription;
    switch (random.nextInt(3)) {
      case 0 -> {
        bytes = Arrays.copyOf(bytes, offset);
        corruptionDescription = "truncated to " + offset;
      }
      case 1 -> {
        int endOffset = Math.min(bytes.length, offset + (1 << random.nextInt(12)));
        Arrays.fill(bytes, offset, endOffset, (byte) 0);
        corruptionDescription = "NULs from " + offset + " to " + endOffset;
      }
      default -> {
        bytes[offset] ^= (byte) (1 << random.nextInt(8));
        corruptionDescription = "bit inverted at " + offset;
      }
    }

    assertNoPass(container.fileName, bytes, random, corruptionDescription);
  }

  private static byte[] encodeRun(Format format, boolean includesFailures) {
    return format.formatRun(includesFailures).getBytes(UTF_8);
  }

  private static void assertNoPass(
      String fileName, byte[] bytes, Random random, String corruptionDescription)
      throws IOException {
    CommandResult result = runGate(fileName, bytes, random.nextBoolean());
    assertThat(result.exitStatus())
        .as("%s: %s", corruptionDescription, result)
        .isIn(EXIT_FAILED, EXIT_NO_VERDICT);
  }

  /** With {@code addsPassingInput}, the loss of the whole file would pass the gate too. */
  private static CommandResult runGate(String fileName, byte[] bytes, boolean addsPassingInput)
      throws IOException {
    Path directory = Files.createTempDirectory("corrupted-input");
    try {
      List<Object> arguments = new ArrayList<>(List.of("--no-report", "--gate", "errors==0"));
      arguments.add(Files.write(directory.resolve(fileName), bytes));
      if (addsPassingInput) {
        arguments.add(Files.write(directory.resolve("passing.jtl"), encodeRun(Format.CSV, false)));
      }
      return runCommand(arguments.toArray());
    } finally {
      PathUtils.deleteDirectory(directory);
    }
  }
}
