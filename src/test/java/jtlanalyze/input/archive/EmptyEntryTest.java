package jtlanalyze.input.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jtlanalyze.input.archive.ArchiveFixtures.createZip;
import static jtlanalyze.input.jmeter.CsvFixtures.HEADER;
import static jtlanalyze.input.jmeter.CsvFixtures.createRows;
import static jtlanalyze.model.DataLoss.Type.UNREAD;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import jtlanalyze.input.jmeter.CollectedReadResult;
import jtlanalyze.model.ReadSummary;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmptyEntryTest {
  private static final byte[] THREE_ROW_CSV = (HEADER + createRows(3)).getBytes(UTF_8);

  @ParameterizedTest
  @ValueSource(strings = {"gen2.csv", "host-b/gen1.csv"})
  void reportsEmptyEntryNamedLikeAnotherResultFile(String entryName) throws IOException {
    byte[] archive =
        createZip(
            Map.of("gen1.csv", THREE_ROW_CSV, entryName, new byte[0], "users.csv", new byte[0]));

    assertThat(
            CollectedReadResult.readInput(archive, CollectedReadResult.DEFAULT_OPTIONS)
                .readSummaries())
        .flatExtracting(ReadSummary::dataLosses)
        .singleElement()
        .satisfies(
            dataLoss -> {
              assertThat(dataLoss.fileName()).endsWith("!" + entryName);
              assertThat(dataLoss.type()).isEqualTo(UNREAD);
            });
  }
}
