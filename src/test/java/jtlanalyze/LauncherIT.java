package jtlanalyze;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the shell launchers on the packaged jar, with the class data archive already cached. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(120)
class LauncherIT {
  private static final Path LAUNCHER = Path.of("src/dist/bin/jtl-analyze").toAbsolutePath();
  private static final String RESULTS_CSV =
      """
      timeStamp,elapsed,label,responseCode,success
      1700000000000,100,Home,200,true
      1700000001000,300,商品,200,true
      """;

  @TempDir static Path cacheDirectory;
  @TempDir Path workingDirectory;

  private record ProcessResult(int exitStatus, String out, String err) {}

  @BeforeAll
  @Timeout(120)
  static void createCdsArchive() throws Exception {
    // Options that stop the first run must not disable the archive for later runs.
    Process process = startShell(cacheDirectory, "JAVA_TOOL_OPTIONS=-Xmx1k jtl-analyze --version");
    assertThat(process.waitFor()).isEqualTo(2);
    waitUntil(
        () -> {
          try (Stream<Path> files = Files.list(cacheDirectory.resolve("jtl-analyze"))) {
            List<Path> entries = files.toList();
            return entries.size() == 1 && entries.get(0).toString().endsWith(".jsa");
          }
        });
  }

  @BeforeEach
  void writeResultsFile() throws IOException {
    Files.writeString(workingDirectory.resolve("a.jtl"), RESULTS_CSV);
  }

  @Test
  void namesOnlyExistingClassesAndMethods() throws Exception {
    List<MatchResult> references =
        Pattern.compile("(jtlanalyze(?:\\.[a-z]+)*\\.[A-Z][\\w$]*)(?:::(\\w+))?")
            .matcher(Files.readString(LAUNCHER))
            .results()
            .toList();

    assertThat(references).hasSizeGreaterThanOrEqualTo(2);
    for (MatchResult reference : references) {
      assertThat(Class.forName(reference.group(1)).getDeclaredMethods())
          .as(reference.group())
          .extracting(Method::getName)
          .contains(reference.group(2) == null ? "main" : reference.group(2));
    }
  }

  @Test
  void loadsClassesFromCdsArchive() throws Exception {
    runShell("JTL_ANALYZE_OPTS=-Xlog:class+load:file=classes.log jtl-analyze a.jtl");

    List<String> loadedClasses =
        Files.readAllLines(workingDirectory.resolve("classes.log")).stream()
            .filter(line -> line.contains("] jtlanalyze.") && !line.contains("$$Lambda"))
            .toList();
    assertThat(loadedClasses)
        .filteredOn(line -> line.endsWith("source: shared objects file"))
        .hasSizeGreaterThan(loadedClasses.size() * 9 / 10);
  }

  @ParameterizedTest
  @CsvSource({
    "a.jtl --gate count==2, 0",
    "a.jtl --gate count==3, 1",
    "- --gate count==2 <a.jtl, 0",
    "a.jtl <&-, 0",
    "missing.jtl, 2"
  })
  void returnsProgramExitStatus(String arguments, int expectedStatus) throws Exception {
    ProcessResult result = runShell("jtl-analyze --no-report " + arguments);

    assertThat(result.exitStatus).as(result.err).isEqualTo(expectedStatus);
    assertThat(result.err).doesNotContain("could not run");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "export JAVA_TOOL_OPTIONS=-XX:+NoSuchOption",
        "export JDK_JAVA_OPTIONS=--no-such-option",
        "export _JAVA_OPTIONS=-Xmx1k",
        "export JTL_ANALYZE_OPTS=-javaagent:missing.jar",
        "export JTL_ANALYZE_OPTS=-version",
        "JTL_ANALYZE_JAR=missing.jar",
        "head -c 9999 \"$JTL_ANALYZE_JAR\" >b.jar; JTL_ANALYZE_JAR=b.jar XDG_CACHE_HOME=/dev/null",
        "JAVA_HOME=missing"
      })
  void exitsWithStatus2WhenProgramDoesNotStart(String setupCommand) throws Exception {
    ProcessResult result = runShell(setupCommand + "; jtl-analyze a.jtl --gate count==2");

    assertThat(result.exitStatus).isEqualTo(2);
    assertThat(result.err).containsPattern("(?m)^error: ");
    assertThat(result.out).isEmpty();
  }

  @Test
  void reportsUnsupportedJavaVersion() throws Exception {
    ProcessResult result =
        runWithStubJava("echo 'openjdk version \"11.0.2\"' >&2; exit 1", "a.jtl");

    assertThat(result.exitStatus).isEqualTo(2);
    assertThat(result.err).contains("too old");
  }

  @ParameterizedTest
  @CsvSource({
    "a.jtl, true",
    "export a.jtl -o b.jtl.gz, true",
    "compare a.jtl b.tar, false",
    "a.jtl b.tgz, false",
    "a.jtl b.bz2, false",
    "a.jtl b.xz, false",
    "a.jtl b.zst, false",
    "a.jtl B.ZIP, false",
    "trend . a.jtl, false",
    "a.jtl -, false"
  })
  void startsOneJvmWithC2DisabledOnlyForSmallInput(String arguments, boolean isSmallInput)
      throws Exception {
    runWithStubJava("echo \"$*\" >>invocations; exit 100", arguments);

    List<String> invocations = Files.readAllLines(workingDirectory.resolve("invocations"));
    assertThat(invocations).hasSize(1);
    assertThat(invocations.get(0).contains("TieredStopAtLevel=1")).isEqualTo(isSmallInput);
  }

  @ParameterizedTest
  @ValueSource(strings = {"LANG=de_DE", "LANG=xx_XX.UTF-8", "LC_ALL=xx_XX.ISO-8859-1", "LC_ALL=C"})
  void decodesUtf8ArgumentsUnderAnyLocale(String localeSetting) throws Exception {
    ProcessResult result =
        runShell(localeSetting + " jtl-analyze a.jtl --no-report --gate '商品: count==1'");

    assertThat(result.exitStatus).as(result.err).isZero();
  }

  @ParameterizedTest
  @CsvSource({"INT, count>0, 0", "TERM, count>9, 1", "HUP, count>0, 0"})
  void forwardsSignalToWatch(String signalName, String rule, int expectedStatus) throws Exception {
    assumeTrue(runShell("kill -" + signalName + " $$").exitStatus != 0, "the signal is ignored");
    Process launcher = startWatch("--gate '" + rule + "'");

    new ProcessBuilder("sh", "-c", "kill -" + signalName + " " + launcher.pid()).start().waitFor();

    assertThat(launcher.waitFor()).isEqualTo(expectedStatus);
    assertThat(Files.readString(workingDirectory.resolve("out"))).contains(rule);
  }

  @Test
  void stopsJvmWhenLauncherIsKilled() throws Exception {
    Process launcher = startWatch("");
    ProcessHandle jvm = launcher.children().findFirst().orElseThrow();
    try {
      launcher.destroyForcibly();

      // A process that has exited has no command, even before it is reaped.
      waitUntil(() -> jvm.info().command().isEmpty());
    } finally {
      jvm.destroyForcibly();
    }
  }

  @Test
  void reportsCheckoutThatCannotBeBuilt() throws Exception {
    Files.copy(Path.of("jtl-analyze"), workingDirectory.resolve("jtl-analyze"));
    // A regular file makes the build fail even for root, which ignores permissions.
    Files.createFile(workingDirectory.resolve("target"));

    ProcessResult result = runShell("sh ./jtl-analyze --version");

    assertThat(result.exitStatus).isEqualTo(2);
    assertThat(result.err).startsWith("error: ").contains("not writable");
  }

  private Process startWatch(String arguments) throws Exception {
    Process launcher =
        startShell(workingDirectory, "exec jtl-analyze watch a.jtl --idle-timeout 3m " + arguments);
    waitUntil(() -> Files.size(workingDirectory.resolve("out")) > 0);
    return launcher;
  }

  private ProcessResult runWithStubJava(String stubCommands, String arguments) throws Exception {
    Path javaStub = Files.createDirectory(workingDirectory.resolve("bin")).resolve("java");
    Files.writeString(javaStub, "#!/bin/sh\n" + stubCommands + "\n");
    return runShell(
        "chmod +x bin/java; JAVA_HOME=. XDG_CACHE_HOME=/dev/null jtl-analyze " + arguments);
  }

  private ProcessResult runShell(String commands) throws Exception {
    return new ProcessResult(
        startShell(workingDirectory, commands).waitFor(),
        Files.readString(workingDirectory.resolve("out")),
        Files.readString(workingDirectory.resolve("err")));
  }

  /** Passes {@code commands} in a file, so that they are UTF-8 whatever this JVM's locale is. */
  private static Process startShell(Path directory, String commands) throws IOException {
    Path script = Files.writeString(directory.resolve("commands.sh"), commands + "\n");
    ProcessBuilder builder = new ProcessBuilder("sh", script.toString());
    Map<String, String> environment = builder.environment();
    environment.clear();
    environment.put("PATH", LAUNCHER.getParent() + ":" + System.getenv("PATH"));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("XDG_CACHE_HOME", cacheDirectory.toString());
    environment.put(
        "JTL_ANALYZE_JAR", Path.of("target/jtl-analyze.jar").toAbsolutePath().toString());
    return builder
        .directory(directory.toFile())
        .redirectOutput(directory.resolve("out").toFile())
        .redirectError(directory.resolve("err").toFile())
        .start();
  }

  /** Polls {@code condition} until it is true or the test's {@link Timeout} interrupts it. */
  private static void waitUntil(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(20);
    }
  }
}
