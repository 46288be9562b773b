package jtlanalyze.input.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static jtlanalyze.input.archive.ArchiveFixtures.compressBytes;
import static jtlanalyze.input.archive.ArchiveFixtures.concatenateBytes;
import static jtlanalyze.input.archive.ArchiveFixtures.createStoredZip;
import static jtlanalyze.input.archive.ArchiveFixtures.createTar;
import static jtlanalyze.input.archive.ArchiveFixtures.createZip;
import static jtlanalyze.input.jmeter.CsvFixtures.HEADER;
import static jtlanalyze.input.jmeter.CsvFixtures.START_MS;
import static jtlanalyze.input.jmeter.CsvFixtures.createRow;
import static jtlanalyze.input.jmeter.CsvFixtures.createRows;
import static jtlanalyze.model.DataLoss.Type.TRUNCATED;
import static jtlanalyze.model.DataLoss.Type.UNREAD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import jtlanalyze.input.jmeter.CollectedReadResult;
import jtlanalyze.model.DataLoss;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.Sample;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchiveInputTest {
  private static final String PERFMON_ROW =
      START_MS + ",35000,db1 CPU,,,,,true,,0,0,0,0,null,0,0,0\n";

  private static final byte[] RESULTS_CSV = encodeUtf8(HEADER + createRows(200));
  private static final byte[] THREE_ROW_CSV = encodeUtf8(HEADER + createRows(3));

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bzip2", "xz", "zstd"})
  void readsConcatenatedMembersAsOneFile(String format) throws IOException {
    byte[] member = compressBytes(format, RESULTS_CSV);
    assertComplete(concatenateBytes(member, member), 400);
    assertComplete(
        compressBytes(format, createTar(Map.of("long/".repeat(40) + "a.jtl", RESULTS_CSV))), 200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bzip2", "xz", "zstd"})
  void reportsDataAfterOrBetweenMembers(String format) throws IOException {
    byte[] member = compressBytes(format, RESULTS_CSV);
    byte[] corruptMember = member.clone();
    corruptMember[0] ^= 1;
    for (byte[] trailingBytes :
        List.of(RESULTS_CSV, corruptMember, concatenateBytes(new byte[] {0, 1}, member))) {
      CollectedReadResult result = readInput(concatenateBytes(member, trailingBytes));
      assertThat(result.samples()).hasSize(200);
      assertThat(listLosses(result)).extracting(DataLoss::type).containsExactly(UNREAD);
    }
  }

  @Test
  void acceptsZeroPaddingOnlyAtTheEnd() throws IOException {
    byte[] member = compressBytes("gz", RESULTS_CSV);
    assertComplete(concatenateBytes(member, new byte[1000]), 200);
    assertComplete(concatenateBytes(createTar(Map.of("a", RESULTS_CSV)), new byte[1000]), 200);
    assertThat(listLosses(readInput(concatenateBytes(member, new byte[1000], member)))).hasSize(1);

    Arrays.fill(member, member.length - 100, member.length, (byte) 0);
    assertThat(listLosses(readInput(member))).hasSize(1);
  }

  @Test
  void readsAvailableRowsFromTruncatedGzip() throws IOException {
    byte[] gzipBytes = compressBytes("gz", RESULTS_CSV);
    CollectedReadResult result = readInput(Arrays.copyOf(gzipBytes, gzipBytes.length * 3 / 4));

    assertThat(result.samples()).hasSizeBetween(50, 199);
    assertThat(readInput(RESULTS_CSV).samples())
        .startsWith(result.samples().toArray(Sample[]::new));
    assertThat(listLosses(result)).extracting(DataLoss::type).containsExactly(TRUNCATED);
  }

  @Test
  void skipsEntriesThatAreNotResults() throws IOException {
    byte[] zipBytes =
        createZip(
            Map.of(
                "a", RESULTS_CSV,
                "access.log", encodeUtf8("2024-10-30 14:00:00 200 GET /x 12\n"),
                "aggregate.jtl", encodeUtf8("Label,# Samples,Average\na,1,2\n"),
                "error.jtl", encodeUtf8("<testResults version=\"1.2\">\n</testResults>\n"),
                "jmeter.log.gz", new byte[0],
                "perfmon.jtl", encodeUtf8(HEADER + PERFMON_ROW.repeat(5000)),
                "plan.jmx", encodeUtf8("<jmeterTestPlan/>"),
                "._z.jtl", new byte[] {0, 5, 22, 7, 0, 2},
                "users.csv.gz", compressBytes("gz", encodeUtf8("name,city\nuser1,Oslo\n")),
                "z.jtl", RESULTS_CSV));

    CollectedReadResult result =
        CollectedReadResult.readInput(
            zipBytes, CollectedReadResult.DEFAULT_OPTIONS.withParallelism(7, 512));

    assertThat(result.readSummaries())
        .extracting(ReadSummary::fileName, ReadSummary::rowCount)
        .containsExactly(tuple("test!a", 200L), tuple("test!z.jtl", 200L));
    assertThat(listLosses(result)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"b.jtl", "b.zip", "b.tar.gz", "b.csv.xz"})
  void reportsEmptyOrUnsupportedEntryByItsName(String name) throws IOException {
    for (String content : List.of("", "<html>404</html>", "7z\u00bc\u00af'\u001c")) {
      byte[] tarBytes = createTar(Map.of("a.jtl", RESULTS_CSV, name, content.getBytes(ISO_8859_1)));
      assertThat(listLosses(readInput(tarBytes)))
          .extracting(DataLoss::fileName, DataLoss::type)
          .containsExactly(tuple("test!" + name, UNREAD));
    }
  }

  @Test
  void returnsEmptySummaryForFileWithoutSamples() {
    assertThat(readInput(new byte[0]).getOnlyReadSummary().rowCount()).isZero();
    assertThat(readInput(encodeUtf8(HEADER)).getOnlyReadSummary().rowCount()).isZero();
  }

  @Test
  void reportsTruncationAtEveryOffsetAfterTheFirstEntry() throws IOException {
    Map<String, byte[]> entries =
        Map.of("a", THREE_ROW_CSV, "b.log", encodeUtf8("a log\n"), "c", THREE_ROW_CSV);
    byte[] zipBytes = createZip(entries);
    for (int length = findSignature(zipBytes, "PK\7\10"); length < zipBytes.length; length += 3) {
      assertThat(listLosses(readInput(Arrays.copyOf(zipBytes, length))))
          .as("zip of %d bytes", length)
          .isNotEmpty();
    }
    byte[] tarBytes = createTar(entries);
    for (int length = 1024; length <= tarBytes.length - 1024; length += 128) {
      assertThat(listLosses(readInput(Arrays.copyOf(tarBytes, length))))
          .as("tar of %d bytes", length)
          .extracting(DataLoss::type)
          .contains(TRUNCATED);
    }
  }

  @Test
  void reportsCrcMismatch() throws IOException {
    byte[] gzipBytes = compressBytes("gz", RESULTS_CSV);
    gzipBytes[gzipBytes.length - 6] ^= 1;
    byte[] zipBytes = createStoredZip("a.jtl", RESULTS_CSV);
    zipBytes[findSignature(zipBytes, "Home")] = 'h';

    for (byte[] bytes : List.of(gzipBytes, zipBytes)) {
      assertThat(listLosses(readInput(bytes))).extracting(DataLoss::type).containsExactly(UNREAD);
    }
  }

  @Test
  void reportsDataThatTheArchiveDoesNotList() throws IOException {
    byte[] zipBytes = createZip(Map.of("a", RESULTS_CSV, "b", RESULTS_CSV));
    byte[] tarBytes = createTar(Map.of("a", THREE_ROW_CSV, "b", THREE_ROW_CSV));
    byte[] zeroedHeaderTar = tarBytes.clone();
    Arrays.fill(zeroedHeaderTar, 1024, 1536, (byte) 0);
    byte[] invalidSizeTar = tarBytes.clone();
    invalidSizeTar[1024 + 130] = 'x';
    byte[] unlistedEntryZip = zipBytes.clone();
    int secondHeaderOffset = findSignature(zipBytes, "PK\1\2") + 47;
    unlistedEntryZip[secondHeaderOffset] = 0;

    for (byte[] bytes :
        List.of(
            concatenateBytes(zipBytes, THREE_ROW_CSV),
            concatenateBytes(zipBytes, encodeUtf8(createRows(2000))),
            concatenateBytes(zipBytes, zipBytes),
            concatenateBytes(tarBytes, tarBytes),
            zeroedHeaderTar,
            invalidSizeTar,
            unlistedEntryZip)) {
      assertThat(listLosses(readInput(bytes))).extracting(DataLoss::type).containsExactly(UNREAD);
    }
  }

  @Test
  void readsStreamedStoredZipThatContainsZip() throws IOException {
    assertComplete(createStoredZip("inner.zip", createZip(Map.of("a.jtl", RESULTS_CSV))), 200);
  }

  @Test
  void readsZip64WithUnflaggedUtf8Name() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
      zip.setUseZip64(Zip64Mode.Always);
      zip.setUseLanguageEncodingFlag(false);
      zip.putArchiveEntry(new ZipArchiveEntry("größe.jtl"));
      zip.write(RESULTS_CSV);
      zip.closeArchiveEntry();
    }
    assertComplete(bytes.toByteArray(), 200);
    assertThat(readInput(bytes.toByteArray()).getOnlyReadSummary().fileName())
        .isEqualTo("test!größe.jtl");
  }

  @Test
  void namesEncryptedZipAnd7z() throws IOException {
    byte[] zipBytes = createZip(Map.of("a.jtl", RESULTS_CSV));
    zipBytes[findSignature(zipBytes, "PK\1\2") + 8] |= 1;

    assertThatThrownBy(() -> readInput(zipBytes)).hasMessage("test!a.jtl is encrypted.");
    assertThatThrownBy(() -> readInput("7z\u00bc\u00af'\u001c".getBytes(ISO_8859_1)))
        .hasMessageContaining("7z archive");
  }

  @Test
  void readsThreeArchiveLevelsAndReportsTheFourth() throws IOException {
    byte[] thirdLevelArchive =
        createZip(Map.of("a", RESULTS_CSV, "4.zip", createZip(Map.of("b", RESULTS_CSV))));
    byte[] secondLevelArchive = compressBytes("gz", createTar(Map.of("3.zip", thirdLevelArchive)));
    CollectedReadResult result = readInput(createZip(Map.of("2.tgz", secondLevelArchive)));

    assertThat(result.samples()).hasSize(200);
    assertThat(listLosses(result))
        .extracting(DataLoss::fileName)
        .containsExactly("test!2.tgz!3.zip!4.zip");
  }

  @Test
  void rejectsZstdWindowAboveLimit() {
    byte[] frameWith1GibWindow = {0x28, (byte) 0xb5, 0x2f, (byte) 0xfd, 0, (byte) 0xa0, 9, 0, 0, 1};
    assertThatThrownBy(() -> readInput(frameWith1GibWindow)).hasMessageContaining("128 MiB");
  }

  @Test
  void limitsExpansionRelativeToInputSize() throws IOException {
    ExpansionLimit expansionLimit = new ExpansionLimit(() -> 65_536);
    // 1 GiB plus 5,000 times 64 KiB, at 64 KiB for each entry.
    for (int i = 0; i < 16_384 + 5000; i++) {
      expansionLimit.countEntry();
    }
    assertThatThrownBy(expansionLimit::countEntry).isInstanceOf(DataLossException.class);
  }

  @Test
  void countsErrorFileOnlyIfItDuplicatesNoSamples() throws IOException {
    String failedRow = createRow(5000, 70, "Pay", "declined");
    String otherFailedRow = createRow(6000, 70, "Pay", "declined");
    byte[] kpiCsv = encodeUtf8(HEADER + createRows(3) + failedRow);
    byte[] errorXml =
        encodeUtf8(
            "<testResults version=\"1.2\"><httpSample t=\"70\" ts=\""
                + (START_MS + 5000)
                + "\" s=\"false\" lb=\"Pay\" rc=\"200\"><httpSample t=\"9\" ts=\""
                + (START_MS + 5001)
                + "\" s=\"true\" lb=\"Pay-0\" rc=\"200\"/></httpSample></testResults>");

    assertComplete(
        createTar(Map.of("error.jtl", errorXml, "kpi.jtl", kpiCsv, "trace.jtl", kpiCsv)), 4);
    assertComplete(
        createTar(Map.of("error.jtl", encodeUtf8(HEADER + otherFailedRow), "kpi.jtl", kpiCsv)), 5);
    assertComplete(
        createTar(Map.of("a/error.jtl", encodeUtf8(HEADER + failedRow), "b/kpi.jtl", kpiCsv)), 5);
    byte[] partiallyDuplicatedCsv = encodeUtf8(HEADER + failedRow + otherFailedRow);
    assertThat(
            listLosses(
                readInput(
                    createTar(Map.of("error.jtl", partiallyDuplicatedCsv, "kpi.jtl", kpiCsv)))))
        .extracting(DataLoss::fileName)
        .containsExactly("test!error.jtl");
  }

  @Test
  void treatsChildrenOfDuplicateTransactionAsDuplicates() throws IOException {
    String message = "Number of samples in transaction : 2, number of failing samples : 1";
    String kpiCsv =
        "timeStamp,elapsed,label,responseMessage,threadName,success\n%d,70,Buy,\"%s\",T 1-1,false\n";
    String errorXml =
        """
        <testResults version="1.2">
        <sample t="70" ts="%1$d" s="false" lb="Buy" rm="%2$s" tn="T 1-1">
        <httpSample t="30" ts="%1$d" s="true" lb="Cart" rc="200" tn="T 1-1"/>
        <httpSample t="40" ts="%3$d" s="false" lb="Pay" rc="500" tn="T 1-1"/>
        </sample></testResults>
        """;
    assertComplete(
        createTar(
            Map.of(
                "error.jtl", encodeUtf8(errorXml.formatted(START_MS, message, START_MS + 30)),
                "kpi.jtl", encodeUtf8(kpiCsv.formatted(START_MS, message)))),
        1);
  }

  private static void assertComplete(byte[] bytes, int expectedSampleCount) {
    CollectedReadResult result = readInput(bytes);
    assertThat(listLosses(result)).isEmpty();
    assertThat(result.samples()).hasSize(expectedSampleCount);
  }

  private static CollectedReadResult readInput(byte[] bytes) {
    return CollectedReadResult.readInput(bytes, CollectedReadResult.DEFAULT_OPTIONS);
  }

  private static List<DataLoss> listLosses(CollectedReadResult result) {
    return result.readSummaries().stream().flatMap(file -> file.dataLosses().stream()).toList();
  }

  private static int findSignature(byte[] bytes, String signature) {
    return new String(bytes, ISO_8859_1).indexOf(signature);
  }

  private static byte[] encodeUtf8(String text) {
    return text.getBytes(UTF_8);
  }
}
