package jtlanalyze.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Compares each command's output with {@code src/test/resources/golden/NAME}. After an intended
 * change, run with {@code -Dgolden.update=true} and review the diff.
 */
class GoldenFilesTest {
  private static final Path GOLDEN_DIRECTORY = Path.of("src/test/resources/golden");

  @TempDir Path temporaryDirectory;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          analyze-help     | --help
          analyze-text     | samples/shop.jtl --no-report
          analyze-markdown | samples/shop.jtl --no-report --format markdown --gate p95<500ms
          analyze-csv      | samples/shop.jtl --no-report --format csv --from 10s --exclude Home.*
          analyze-json     | @inputs/appended-runs.jtl --no-report --format json
          analyze-files    | @recorded/end-timestamps.jtl --timestamps end -o OUT --gate *:max<1s
          analyze-runs     | @inputs/killed-then-appended.jtl --no-report --gate errors==0
          analyze-columns  | @recorded/forms-few-columns.jtl --no-report
          analyze-markup   | @inputs/markup-labels.jtl -o OUT --charts none --gate *:errors==0
          analyze-error    | @inputs/day-or-month.jtl --no-report
          compare-help     | compare --help
          compare-files    | compare @recorded/steady-a.jtl @recorded/steady-slow-search.jtl -o OUT
          compare-mismatch | compare @recorded/steady-a.jtl samples/shop.jtl --no-report
          trend-help       | trend --help
          trend-text       | trend @recorded/steady-a.jtl @recorded/steady-b.jtl @recorded/steady-c.jtl @recorded/steady-slow-search.jtl @recorded/end-timestamps.jtl --include Search.* --no-report
          trend-json       | trend @recorded/steady-a.jtl @recorded/steady-b.jtl @recorded/steady-c.jtl @recorded/steady-slow-search.jtl @recorded/end-timestamps.jtl --include Search.* --no-report --format json
          batch-help       | batch --help
          batch-files      | batch @recorded --glob steady-?.jtl --charts none --gate p95<1s -o OUT
          batch-archive    | batch @inputs/artifact.zip @inputs/empty.jtl --no-report
          watch-help       | watch --help
          watch-text       | watch samples/shop.jtl --no-follow --interval 30s --gate errors<5% --for 30s
          watch-json       | watch @inputs/slow-tail.jtl --no-follow --interval 1m --format json
          bench-help       | bench --help
          """)
  void matchesGoldenFiles(String name, String commandLine) throws IOException {
    Map<String, String> actualFiles = runCommand(commandLine);
    Path expectedDirectory = GOLDEN_DIRECTORY.resolve(name);
    if (Boolean.getBoolean("golden.update")) {
      replaceFiles(expectedDirectory, actualFiles);
    }

    Map<String, String> expectedFiles = readFiles(expectedDirectory);
    assertThat(actualFiles.keySet()).isEqualTo(expectedFiles.keySet());
    expectedFiles.forEach(
        (file, expected) -> assertThat(actualFiles.get(file)).as(file).isEqualTo(expected));
  }

  /** Runs under a locale with decimal commas and a dotless i, which must not affect the output. */
  private Map<String, String> runCommand(String commandLine) throws IOException {
    Path outputDirectory = temporaryDirectory.resolve("out");
    Object[] arguments =
        Stream.of(commandLine.replace("@", "src/test/resources/").split(" +"))
            .map(argument -> argument.equals("OUT") ? outputDirectory : argument)
            .toArray();
    Locale defaultLocale = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr-TR"));
    CommandResult run;
    try {
      run = CommandResult.runCommand(arguments);
    } finally {
      Locale.setDefault(defaultLocale);
    }
    Map<String, String> files = readFiles(outputDirectory);
    String console =
        "exit status %d\n--- stdout\n%s--- stderr\n%s"
            .formatted(run.exitStatus(), run.stdout(), run.stderr());
    files.put("console.txt", console.replace(outputDirectory.toString(), "OUT"));
    return files;
  }

  /** Maps relative paths to contents. Images and static assets are only listed, in one entry. */
  private static Map<String, String> readFiles(Path directory) throws IOException {
    Map<String, String> files = new TreeMap<>();
    for (Path file : listFiles(directory)) {
      String name = directory.relativize(file).toString();
      if (name.matches(".*\\.png|(.*/)?assets/.*|reports/.*|(.*/)?\\.[^/]*")) {
        files.merge("other-files.txt", name + "\n", String::concat);
      } else {
        files.put(name, Files.readString(file));
      }
    }
    return files;
  }

  private static List<Path> listFiles(Path directory) throws IOException {
    if (!Files.exists(directory)) {
      return List.of();
    }
    try (Stream<Path> paths = Files.walk(directory)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    }
  }

  private static void replaceFiles(Path directory, Map<String, String> files) throws IOException {
    if (Files.exists(directory)) {
      PathUtils.deleteDirectory(directory);
    }
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = directory.resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
    }
  }
}
