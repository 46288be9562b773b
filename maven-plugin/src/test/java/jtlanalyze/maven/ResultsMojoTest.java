package jtlanalyze.maven;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.maven.plugin.MojoFailureException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultsMojoTest {
  @TempDir Path directory;

  @Test
  void findsNewestFileOfEachPlan() throws IOException {
    writeResults("20270107-01-login.csv", 100, 1);
    Path firstLoginFile = writeResults("20270108-01-login.csv", 100, 2);
    Path secondLoginFile = writeResults("20270108-02-login.csv", 100, 3);
    Path searchFile = writeResults("search-20270108.jtl", 100, 4);

    assertEquals(
        Map.of("01-login", firstLoginFile, "02-login", secondLoginFile, "search", searchFile),
        ResultFileFinder.findNewestFiles(directory));
  }

  @Test
  void failsWithoutResults() {
    assertFailure(configureMojo(new AnalyzeMojo()), "There is no .csv or .jtl file");
  }

  @Test
  void evaluatesPlansSeparately() throws IOException {
    writeResults("a.csv", 900, 1);
    writeResults("b.csv", 100, 1);
    AnalyzeMojo mojo = configureMojo(new AnalyzeMojo());
    mojo.gates = List.of("p50<500ms");

    assertFailure(mojo, "a: a gate failed");
    assertTrue(Files.exists(directory.resolve("reports/analyze/b/junit.xml")));
  }

  @Test
  void failsWithoutVerdict() throws IOException {
    Files.writeString(writeResults("a.csv", 100, 1), "17302", StandardOpenOption.APPEND);
    AnalyzeMojo mojo = configureMojo(new AnalyzeMojo());
    mojo.gates = List.of("p50<500ms");

    assertFailure(mojo, "a: no verdict");
  }

  @Test
  void comparesWithRecordedBaseline() throws Exception {
    writeResults("20270107-a.csv", 100, 1);
    CompareMojo mojo = configureMojo(new CompareMojo());
    mojo.tolerancePercent = 10;
    mojo.toleranceErrorPoints = 2;
    assertFailure(mojo, "jtl-analyze:baseline");

    configureMojo(new BaselineMojo()).execute();
    mojo.execute();
    writeResults("20270108-a.csv", 200, 2);

    assertFailure(mojo, "a: it regressed");
  }

  private static void assertFailure(AbstractResultsMojo mojo, String expectedText) {
    String message = assertThrows(MojoFailureException.class, mojo::execute).getMessage();
    assertTrue(message.contains(expectedText), message);
  }

  private <M extends AbstractResultsMojo> M configureMojo(M mojo) {
    mojo.resultsDirectory = directory.toFile();
    mojo.outputDirectory = directory.resolve("reports").toFile();
    mojo.baselineDirectory = directory.resolve("baselines").toFile();
    return mojo;
  }

  private Path writeResults(String fileName, int elapsedMs, long modifiedSeconds)
      throws IOException {
    Path file =
        Files.writeString(
            directory.resolve(fileName),
            IntStream.range(0, 1000)
                .mapToObj(
                    i ->
                        (1_730_260_000_000L + i * 200L)
                            + ","
                            + (elapsedMs + i % 10)
                            + ",Home,true\n")
                .collect(Collectors.joining("", "timeStamp,elapsed,label,success\n", "")));
    return Files.setLastModifiedTime(file, FileTime.fromMillis(modifiedSeconds * 1000));
  }
}
