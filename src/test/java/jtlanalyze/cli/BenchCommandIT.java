package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class BenchCommandIT {
  private static final String SINGLE_BENCHMARK_SOURCE =
      "@WarmUp(iterations = 0) class One implements Case { @Benchmark int m() { return 1; } }";

  /**
   * Blocks in its benchmark and in a shutdown hook. Writes its PID and those of two descendants.
   */
  private static final String BLOCKING_BENCHMARK_SOURCE =
      """
      import java.nio.file.*;
      class Blocking implements Case {
        @Benchmark void block() throws Exception {
          Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            while (true) java.util.concurrent.locks.LockSupport.park();
          }));
          Process child = new ProcessBuilder("sh", "-c", "sleep 200 & echo $$ $!; wait").start();
          String pids = ProcessHandle.current().pid() + " " + child.inputReader().readLine();
          Files.writeString(Path.of(System.getProperty("pidFile")), pids);
          child.waitFor();
        }
      }
      """;

  @TempDir Path tempDirectory;

  @Test
  void resolvesSettingsPerBenchmarkFromMethodThenClassThenDefault() throws IOException {
    CommandResult result =
        runBench(
            """
            abstract class Counting implements Case {
              int calls;
              Counting() {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print(calls)));
              }
            }
            @Measurement(iterations = 3, group = 2) @WarmUp(iterations = 1)
            abstract class Parent extends Counting {
              @Benchmark void inherited() { calls++; }
            }
            class Child extends Parent {
              @Benchmark @Measurement(iterations = 7) @WarmUp(iterations = 100)
              private long a() { return calls++; }
              void unannotated() { throw new Error(); }
            }
            class Defaults extends Counting {
              @Benchmark @WarmUp(iterations = 0) void cold() { calls++; }
              @Benchmark void warmed() { calls++; }
            }
            """);

    assertThat(result.exitStatus()).as(result.stderr()).isZero();
    assertThat(result.parseJson().get("benchmarks"))
        .extracting(
            benchmark ->
                benchmark.get("name").asText()
                    + " "
                    + benchmark.get("iterations")
                    + "x"
                    + benchmark.get("groupNanos").size())
        .containsExactly(
            "Child.a 7x2", "Child.inherited 3x2", "Defaults.cold 10x5", "Defaults.warmed 10x5");
    assertThat(result.stderr())
        .contains("a printed:\n  214\n", "inherited printed:\n  8\n", "cold printed:\n  50\n")
        .containsPattern("warmed printed:\n  \\d{3,}\n");
  }

  @Test
  void isolatesBenchmarkFailuresInSeparateJvms() throws IOException {
    CommandResult result =
        runBench(
            """
            @WarmUp(iterations = 0) class Bad implements Case {
              static boolean isModified;
              @Benchmark void a() { isModified = true; throw new IllegalStateException("boom"); }
              @Benchmark void b() { System.exit(0); }
              @Benchmark void c(int size) {}
              @Benchmark @Measurement(group = 0) void d() {}
              @Benchmark static void e() {
                if (isModified) throw new Error();
                System.out.println("}\\033[2J" + "x".repeat(10_000));
                new Thread(java.util.concurrent.locks.LockSupport::park).start();
              }
            }
            class NoDefaultConstructor implements Case { NoDefaultConstructor(int size) {} @Benchmark void f() {} }
            class NonCase { @Benchmark void g() {} }
            """);

    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(result.parseJson().get("benchmarks").findValuesAsText("name"))
        .containsExactly("Bad.e");
    assertThat(result.parseJson().get("failures")).hasSize(5);
    assertThat(result.stderr())
        .contains(
            "Bad.a threw java.lang.IllegalStateException: boom at Bad.a(Cases.java:3)",
            "Bad.b did not finish: its JVM exited with status 0",
            "Bad.c cannot be run: a benchmark method must have no parameters",
            "Bad.d cannot be run: @Measurement requires",
            "NoDefaultConstructor.f cannot be run: its class must have a no-argument constructor",
            "NonCase has @Benchmark methods, but does not implement Case")
        .doesNotContain("\033")
        .hasSizeLessThan(3000);
  }

  @Test
  void runsClassDirectoriesAndJarsWithClassPath() throws IOException {
    Path libraryDirectory =
        compileSource("library", "class Price { static int of() { return 1; } }", tempDirectory);
    Path classDirectory =
        compileSource(
            "classes",
            SINGLE_BENCHMARK_SOURCE.replace("return 1", "return Price.of()"),
            libraryDirectory);
    Path jarFile = createJar(classDirectory, tempDirectory.resolve("cases.jar"));
    createJar(
        libraryDirectory, Files.createDirectory(tempDirectory.resolve("lib")).resolve("price.jar"));

    assertThat(
            CommandResult.runAndParseSummary(
                    "bench", classDirectory, "--classpath", libraryDirectory)
                .findValuesAsText("name"))
        .containsExactly("One.m");
    assertThat(
            CommandResult.runAndParseSummary("bench", jarFile, "-cp", tempDirectory + "/lib/*")
                .findValuesAsText("name"))
        .containsExactly("One.m");
    assertThat(CommandResult.runCommand("bench", jarFile, "--no-report").stderr())
        .contains("Price", "--classpath");
  }

  @Test
  void appliesIncludeFilterAndJvmOptions() throws IOException {
    CommandResult result =
        runBench(
            SINGLE_BENCHMARK_SOURCE.replace("return 1", "return Integer.getInteger(\"size\")")
                + SINGLE_BENCHMARK_SOURCE.replace("One", "OneMore"),
            "--include=One",
            "--timeout=0",
            "--jvm-option=-Dsize=3",
            "--jvm-option=-XX:+UseG1GC");
    assertThat(result.parseJson().get("benchmarks").findValuesAsText("name"))
        .containsExactly("One.m");
  }

  @Test
  void writesTextJsonAndChartAndPreservesThemAfterFailedRun() throws IOException {
    Path reportDirectory = tempDirectory.resolve("report");
    CommandResult result =
        CommandResult.runCommand(
            "bench", writeSourceFile(SINGLE_BENCHMARK_SOURCE), "-o", reportDirectory);
    CommandResult.runCommand(
        "bench",
        writeSourceFile(SINGLE_BENCHMARK_SOURCE.replace("m()", "m(int x)")),
        "-o",
        reportDirectory);

    assertThat(reportDirectory.resolve("report.txt")).content(UTF_8).isEqualTo(result.stdout());
    assertThat(reportDirectory.resolve("summary.json")).content().contains("groupNanos", "p99");
    assertThat(ImageIO.read(reportDirectory.resolve("charts/One.png").toFile()).getWidth())
        .isPositive();
  }

  @Test
  void rejectsInvalidInputWithShortMessage() throws IOException {
    assertRejected(runBench("\nclass A { int x = y; }"), "Cases.java:2: cannot find symbol");
    assertRejected(runBench("class A { shop.Cart cart; }"), "--classpath");
    assertRejected(runBench(SINGLE_BENCHMARK_SOURCE, "--timeout=5"), "--timeout");
    assertRejected(runBench("class A implements Case {}"), "no benchmarks found");
    assertRejected(runBench(SINGLE_BENCHMARK_SOURCE, "--include", "On"), "such as One.m");
    assertRejected(
        runBench(SINGLE_BENCHMARK_SOURCE, "--classpath", "absent.jar"), "absent.jar: no such file");
    assertRejected(
        CommandResult.runCommand("bench", "absent", "--no-report"), "absent: no such file");
    assertRejected(
        CommandResult.runCommand("bench", CommandResult.SHOP_SAMPLE_FILE, "--no-report"),
        "is not a jar");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void killsProcessTreeOnTimeoutAndRunsRemainingBenchmarks() throws Exception {
    Process process = startBlockingBenchmark("--timeout=5s", "--format=json", "--no-report");
    CommandResult result = awaitResult(process);

    assertThat(result.exitStatus()).as(result.stderr()).isEqualTo(2);
    assertThat(result.parseJson().get("benchmarks").findValuesAsText("name"))
        .containsExactly("One.m");
    assertThat(result.parseJson().get("failures").findValuesAsText("name"))
        .containsExactly("Blocking.block");
    assertThat(result.stderr()).contains("Blocking.block timed out", "--timeout 5s");
    assertNoProcessOrTempFileRemains();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void killsProcessTreeAndDiscardsReportOnSigterm() throws Exception {
    Path reportDirectory = tempDirectory.resolve("report");
    Process process = startBlockingBenchmark("--output=" + reportDirectory);
    waitUntil(() -> getPidFile().toFile().length() > 0);

    process.toHandle().destroy();

    assertThat(awaitResult(process).stdout()).isEmpty();
    assertThat(reportDirectory).doesNotExist();
    assertNoProcessOrTempFileRemains();
  }

  @Test
  void reportsMissingCompiler() throws Exception {
    Process process =
        startBench(
            "--limit-modules=java.desktop,java.sql",
            SINGLE_BENCHMARK_SOURCE,
            List.of("--no-report"));
    assertRejected(awaitResult(process), "has no compiler");
  }

  private Process startBlockingBenchmark(String... options) throws IOException {
    List<String> allOptions = new ArrayList<>(List.of(options));
    allOptions.add("--jvm-option=-DpidFile=" + getPidFile());
    return startBench(
        "-Djava.io.tmpdir=" + Files.createDirectory(tempDirectory.resolve("tmp")),
        BLOCKING_BENCHMARK_SOURCE + SINGLE_BENCHMARK_SOURCE,
        allOptions);
  }

  private Process startBench(String jvmOption, String sourceCode, List<String> options)
      throws IOException {
    Stream<String> command =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            jvmOption,
            "--class-path=" + System.getProperty("java.class.path"),
            Main.class.getName(),
            "bench",
            writeSourceFile(sourceCode).toString());
    return new ProcessBuilder(Stream.concat(command, options.stream()).toList()).start();
  }

  private static CommandResult awaitResult(Process process) throws Exception {
    int exitStatus = process.waitFor();
    return new CommandResult(
        exitStatus,
        new String(process.getInputStream().readAllBytes(), UTF_8),
        new String(process.getErrorStream().readAllBytes(), UTF_8));
  }

  private Path getPidFile() {
    return tempDirectory.resolve("pids");
  }

  private void assertNoProcessOrTempFileRemains() throws Exception {
    assertThat(tempDirectory.resolve("tmp")).isEmptyDirectory();
    List<String> pids = List.of(Files.readString(getPidFile()).split(" "));
    assertThat(pids).hasSize(3);
    for (String pid : pids) {
      // A killed process that has not been reaped still has a handle, but no command.
      waitUntil(
          () ->
              ProcessHandle.of(Long.parseLong(pid))
                  .flatMap(handle -> handle.info().command())
                  .isEmpty());
    }
  }

  /** Polls {@code condition}. The class's {@code @Timeout} fails the test if it stays false. */
  private static void waitUntil(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(20);
    }
  }

  private static void assertRejected(CommandResult result, String expectedMessage) {
    assertThat(result.exitStatus()).as(result.stderr()).isEqualTo(2);
    assertThat(result.stdout()).isEmpty();
    assertThat(result.stderr()).contains(expectedMessage);
    assertThat(result.stderr().lines()).hasSizeLessThan(3);
  }

  private CommandResult runBench(String sourceCode, String... options) throws IOException {
    Stream<Object> args =
        Stream.of("bench", writeSourceFile(sourceCode), "--no-report", "--format=json");
    return CommandResult.runCommand(Stream.concat(args, Stream.of(options)).toArray());
  }

  private Path writeSourceFile(String sourceCode) throws IOException {
    return Files.writeString(
        tempDirectory.resolve("Cases.java"), "import jtlanalyze.bench.*; " + sourceCode);
  }

  private Path compileSource(String directoryName, String sourceCode, Path libraryDirectory)
      throws IOException {
    String outputDirectory = tempDirectory.resolve(directoryName).toString();
    String classPath =
        libraryDirectory + File.pathSeparator + System.getProperty("java.class.path");
    runJdkTool(
        "javac", "-d", outputDirectory, "-cp", classPath, writeSourceFile(sourceCode).toString());
    return Path.of(outputDirectory);
  }

  private static Path createJar(Path classDirectory, Path jarFile) {
    runJdkTool("jar", "cf", jarFile.toString(), "-C", classDirectory.toString(), ".");
    return jarFile;
  }

  private static void runJdkTool(String toolName, String... args) {
    assertThat(ToolProvider.findFirst(toolName).orElseThrow().run(System.out, System.err, args))
        .isZero();
  }
}
