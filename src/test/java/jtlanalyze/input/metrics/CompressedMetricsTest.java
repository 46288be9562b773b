package jtlanalyze.input.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jtlanalyze.input.metrics.MetricFixtures.mapValuesByName;
import static jtlanalyze.input.metrics.MetricFixtures.readBytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class CompressedMetricsTest {
  private static byte[] compressText(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  @Test
  void readsEachEntryOfAnArchive() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.putNextEntry(new ZipEntry("load.json.gz"));
      zip.write(compressText("[{\"values\": [[1730260800, \"2\"]]}]"));
      zip.putNextEntry(new ZipEntry("README.txt"));
      zip.write("Exported after the test.".getBytes(UTF_8));
      zip.putNextEntry(new ZipEntry("db1.csv"));
      zip.write("Time,cpu\n1730260800,1\n".getBytes(UTF_8));
    }
    assertThat(mapValuesByName(readBytes("metrics.zip", bytes.toByteArray())))
        .isEqualTo(Map.of("load", List.of(2.0), "cpu", List.of(1.0)));
  }

  @Test
  void rejectsATruncatedCompressedFile() throws IOException {
    byte[] bytes = compressText("Time,cpu\n1730260800,1\n");
    assertThatThrownBy(() -> readBytes("cpu.csv.gz", Arrays.copyOf(bytes, bytes.length - 4)))
        .hasMessageContaining("truncated");
  }
}
