package jtlanalyze.service.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.export.SeriesFormat;
import jtlanalyze.filter.LabelFilter;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.filter.TimeBound;
import jtlanalyze.input.InputSource;
import jtlanalyze.quality.MalformedRowLimit;
import jtlanalyze.service.AnalysisConfiguration;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ExportServiceTest {
  private static final String HEADER =
      "timeStamp,elapsed,label,responseCode,responseMessage,threadName,success,failureMessage,bytes,grpThreads,allThreads,Latency";
  private static final String ROW = "1700000000000,10,a,200,OK,g 1-1,true,,5,1,1,3";
  private static final AnalysisConfiguration DEFAULTS =
      AnalysisConfiguration.createDefault(ZoneOffset.UTC);

  @TempDir Path directory;

  @Test
  void preservesQuotesSecretsAndEveryVariable() throws IOException {
    String variableNames =
        IntStream.range(0, 10).mapToObj(i -> ",\"v" + i + "\"").collect(Collectors.joining());
    String text =
        HEADER
            + ",\"label\",\"hostname\""
            + variableNames
            + "\n"
            + "1700000000000,10,=a?password=x1,200,OK,g 1-1,false,\"b,\"\"c\"\"\nd\",-1,1,1,3,e,f"
            + ",7".repeat(10)
            + "\n";
    assertThat(exportRows(DEFAULTS, text)).isEqualTo(text);
  }

  @Test
  void preservesLongPaddedAndUnnormalizedValues() throws IOException {
    String value = "e\u0301" + "x".repeat(200_000) + " ";
    String text = HEADER + "\n" + ROW.replace("OK", value) + "\n";
    assertThat(exportRows(DEFAULTS, text)).isEqualTo(text);
    String xml =
        "<testResults><sample ts='1700000000000' t='1' lb='a' s='false' rc='200'><assertionResult><failureMessage>"
            + value
            + "</failureMessage></assertionResult></sample></testResults>";
    assertThat(exportRows(DEFAULTS, xml)).contains("," + value + ",");
  }

  @Test
  void mergesColumnsAndConvertsDates() throws IOException {
    assertThat(
            exportRows(
                DEFAULTS,
                HEADER + ",\"v\"\n" + ROW + ",x\n",
                "label;elapsed;timeStamp;success;Connect\nb;20;2023/11/14 22:13:21.500;false;4\n"))
        .isEqualTo(
            HEADER + ",Connect,\"v\"\n" + ROW + ",0,x\n1700000001500,20,b,,,,false,,0,0,0,0,4,\n");
  }

  @Test
  void writesStatisticalBatchOnce() throws IOException {
    String text =
        HEADER
            + ",SampleCount,ErrorCount\n"
            + "1700000000000,1001,a,,,g,false,,5,1,1,3,10,2\n1700000001000,30,a,,,g,false,,5,1,1,3,2,1\n";
    assertThat(exportRows(DEFAULTS, text)).isEqualTo(text);
  }

  @Test
  void filtersXmlSamplesThatShareALine() throws IOException {
    SampleFilter filter =
        new SampleFilter(
            LabelFilter.NONE,
            List.of(),
            true,
            TimeBound.parse("5s"),
            null,
            0,
            SampleFilter.DEFAULT_RUN_GAP_MS);
    AnalysisConfiguration configuration =
        new AnalysisConfiguration(
            DEFAULTS.readOptions(), DEFAULTS.malformedRowLimit(), filter, DEFAULTS.settings());
    String xml =
        "<testResults version='1.2'><sample ts='1700000000000' t='1' lb='a' s='true' rc='200'/>"
            + "<sample ts='1700000009000' t='2' lb='b' s='true' rc='200' v='x'><java.net.URL>http://h/</java.net.URL></sample></testResults>";
    assertThat(exportRows(configuration, xml))
        .isEqualTo(
            HEADER.replace("Latency", "URL,Latency,\"v\"")
                + "\n1700000009000,2,b,200,,,true,,0,0,0,http://h/,0,x\n");
  }

  @Test
  void rejectsInputWithoutOutcomes() {
    assertThatThrownBy(() -> exportRows(DEFAULTS, "timeStamp,elapsed,label\n1700000000000,1,a\n"))
        .isInstanceOf(UserException.class)
        .hasMessageContaining("success");
  }

  @Test
  void requiresExplicitLimitForTruncatedInput() throws IOException {
    String completeText = HEADER + "\n" + (ROW + "\n").repeat(5);
    String text = completeText + "1700000000000,1";
    assertThatThrownBy(() -> exportRows(DEFAULTS, text)).isInstanceOf(UserException.class);
    AnalysisConfiguration configuration =
        new AnalysisConfiguration(
            DEFAULTS.readOptions(),
            new MalformedRowLimit(1, 0, true),
            SampleFilter.ALL,
            DEFAULTS.settings());
    assertThat(exportRows(configuration, text)).isEqualTo(completeText);
  }

  @Test
  void preservesOutputFileIfInputGrows() throws IOException {
    Path file = Files.writeString(directory.resolve("a.jtl"), HEADER + "\n");
    Path outputFile = Files.writeString(directory.resolve("out.jtl"), "previous");
    InputSource input =
        new InputSource(
            "a.jtl",
            () ->
                Files.newInputStream(
                    Files.writeString(file, ROW + "\n", StandardOpenOption.APPEND)),
            file);
    assertThatThrownBy(
            () -> runExport(new ExportRequest(List.of(input), DEFAULTS, null, outputFile)))
        .isInstanceOf(UserException.class)
        .hasMessageContaining("changed");
    assertThat(outputFile).hasContent("previous");
    assertThat(directory.toFile().list()).containsExactlyInAnyOrder("a.jtl", "out.jtl");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void rejectsInputAsOutputThroughLinks() throws IOException {
    Path file = Files.writeString(directory.resolve("a.jtl"), ROW);
    for (Path link :
        List.of(
            file,
            Files.createLink(directory.resolve("hard"), file),
            Files.createSymbolicLink(directory.resolve("symbolic"), file))) {
      assertThatThrownBy(
              () -> new ExportRequest(List.of(InputSource.of(file)), DEFAULTS, null, link))
          .isInstanceOf(UserException.class);
    }
  }

  @Test
  void groupsSeriesByEndTimeAndLabel() throws IOException {
    String text =
        "timeStamp,elapsed,label,success\n1700000000000,100,a b,true\n1700000001000,300,a b,false\n"
            + "1700000009000,6000,a b,true\n1700000002000,7,c,true\n";
    List<String> lines =
        exportText(DEFAULTS, new ExportRequest.SeriesOptions(10_000, SeriesFormat.INFLUX), text)
            .lines()
            .toList();
    assertThat(lines).hasSize(3);
    assertThat(lines.get(0))
        .startsWith("jtl,kind=request,label=a\\ b count=2i,failures=1i,")
        .contains(",meanMs=200,", ",p99=300,", ",throughput=0.2,")
        .endsWith(" 1700000000000000000");
    assertThat(lines.get(1)).startsWith("jtl,kind=request,label=c count=1i,");
    // The run covers 5 s of the last interval.
    assertThat(lines.get(2))
        .contains(" count=1i,", ",throughput=0.2,")
        .endsWith(" 1700000010000000000");
  }

  @Test
  void exportsSeriesOfSeveralPagesFromUnorderedRows() throws IOException {
    int pointCount = 50_010;
    String rows =
        IntStream.range(0, pointCount)
            .map(i -> i * 7 % pointCount)
            .mapToObj(
                second -> (1_700_000_000_000L + 1000L * second) + "," + second % 1000 + ",a,true\n")
            .collect(Collectors.joining());

    String series =
        exportText(
            DEFAULTS,
            new ExportRequest.SeriesOptions(1000, SeriesFormat.CSV),
            "timeStamp,elapsed,label,success\n" + rows);

    assertThat(series.lines().skip(1).map(line -> line.split(",")[6]).toList())
        .isEqualTo(IntStream.range(0, pointCount).mapToObj(second -> "" + second % 1000).toList());
  }

  @Test
  void omitsSamplesThatErrorFileRepeats() throws IOException {
    String text = HEADER + "\n" + ROW.replace("true", "false") + "\n";
    List<InputSource> inputs =
        List.of(
            InputSource.of(Files.writeString(directory.resolve("error.jtl"), text)),
            InputSource.of(Files.writeString(directory.resolve("kpi.jtl"), text + ROW + "\n")));
    Path outputFile = directory.resolve("export.csv");

    runExport(new ExportRequest(inputs, DEFAULTS, null, outputFile));

    assertThat(outputFile).hasContent(text + ROW + "\n");
  }

  private String exportRows(AnalysisConfiguration configuration, String... texts)
      throws IOException {
    return exportText(configuration, null, texts);
  }

  private String exportText(
      AnalysisConfiguration configuration,
      ExportRequest.@Nullable SeriesOptions seriesOptions,
      String... texts)
      throws IOException {
    AtomicInteger inputNumber = new AtomicInteger();
    List<InputSource> inputs =
        Stream.of(texts)
            .map(text -> new ByteArrayInputStream(text.getBytes(UTF_8)))
            .map(in -> new InputSource("input" + inputNumber.incrementAndGet(), () -> in))
            .toList();
    Path outputFile = directory.resolve("new/export.txt");
    runExport(new ExportRequest(inputs, configuration, seriesOptions, outputFile));
    return Files.readString(outputFile);
  }

  private static void runExport(ExportRequest request) {
    try (ExecutionContext context = new ExecutionContext()) {
      new ExportService(context).exportSamples(request, content -> {});
    }
  }
}
