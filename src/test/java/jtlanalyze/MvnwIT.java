package jtlanalyze;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a copy of mvnw against a loopback server that serves a stub Maven archive. */
@DisabledOnOs(OS.WINDOWS)
class MvnwIT {
  private static final List<String> REQUIRED_TOOLS =
      List.of(
          "grep", "dirname", "mkdir", "mktemp", "rm", "mv", "tar", "gzip", "sha512sum", "shasum");

  @TempDir Path tempDirectory;
  private final List<String> requestedPaths = Collections.synchronizedList(new ArrayList<>());
  private HttpServer server;
  private String scriptText;
  private String mavenVersion;
  private byte[] archiveBytes;

  private record ProcessResult(int exitStatus, String output) {}

  @BeforeEach
  void startServerWithStubMaven() throws Exception {
    scriptText = Files.readString(Path.of("mvnw"));
    mavenVersion = scriptText.replaceFirst("(?s).*\nversion=(\\S+).*", "$1");
    writeScript("apache-maven-" + mavenVersion + "/bin/mvn", "echo \"downloaded: $*\"");
    assertThat(
            runProcess(
                    new ProcessBuilder("tar", "-czf", "maven.tgz", "apache-maven-" + mavenVersion))
                .exitStatus)
        .isZero();
    archiveBytes = Files.readAllBytes(tempDirectory.resolve("maven.tgz"));
    Files.copy(
        Path.of("src/build/Download.java"),
        Files.createDirectories(tempDirectory.resolve("src/build")).resolve("Download.java"));
    Files.createDirectory(tempDirectory.resolve("bin"));
    for (String toolName : REQUIRED_TOOLS) {
      linkToolIntoPath(toolName);
    }
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext(
        "/",
        exchange -> {
          requestedPaths.add(exchange.getRequestURI().getPath());
          exchange.sendResponseHeaders(200, archiveBytes.length);
          try (OutputStream body = exchange.getResponseBody()) {
            body.write(archiveBytes);
          }
        });
    server.start();
  }

  @AfterEach
  void stopServer() {
    server.stop(0);
  }

  /** If {@code toolName} is not installed, mvnw falls back to Java for the download. */
  @ParameterizedTest
  @ValueSource(strings = {"curl", "wget", "java"})
  void downloadsMavenOnceWhenInstalledVersionIsTooOld(String toolName) throws Exception {
    linkToolIntoPath(toolName);
    writeScript("bin/mvn", "echo 'Apache Maven 3.6.3'");
    setChecksumToStubArchive();

    assertThat(runMvnw().output).endsWith("downloaded: verify\n");
    assertThat(runMvnw()).isEqualTo(new ProcessResult(0, "downloaded: verify\n"));
    assertThat(requestedPaths)
        .containsExactly(
            "/org/apache/maven/apache-maven/%s/apache-maven-%1$s-bin.tar.gz"
                .formatted(mavenVersion));
  }

  @Test
  void rejectsAndDeletesDownloadWithWrongChecksum() throws Exception {
    linkToolIntoPath("curl");

    ProcessResult result = runMvnw();

    assertThat(result.exitStatus).isEqualTo(2);
    assertThat(result.output).contains("wrong checksum").doesNotContain("downloaded:");
    assertThat(tempDirectory.resolve("m2/wrapper")).isEmptyDirectory();
  }

  @Test
  void usesInstalledMavenWhenVersionIsSupported() throws Exception {
    writeScript("bin/mvn", "echo \"Apache Maven 3.8.1: $*\"");

    assertThat(runMvnw()).isEqualTo(new ProcessResult(0, "Apache Maven 3.8.1: verify\n"));
    assertThat(requestedPaths).isEmpty();
  }

  private void setChecksumToStubArchive() throws NoSuchAlgorithmException {
    String checksum =
        HexFormat.of().formatHex(MessageDigest.getInstance("SHA-512").digest(archiveBytes));
    scriptText = scriptText.replaceFirst("(?m)^sha512=.*", "sha512=" + checksum);
  }

  private ProcessResult runMvnw() throws IOException, InterruptedException {
    Path scriptCopy = Files.writeString(tempDirectory.resolve("mvnw"), scriptText);
    ProcessBuilder builder = new ProcessBuilder("/bin/sh", scriptCopy.toString(), "verify");
    Map<String, String> environment = builder.environment();
    environment.clear();
    environment.put("PATH", tempDirectory.resolve("bin").toString());
    environment.put("HOME", tempDirectory.toString());
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("MAVEN_USER_HOME", tempDirectory.resolve("m2").toString());
    environment.put("MVNW_REPOURL", "http://127.0.0.1:" + server.getAddress().getPort() + "/");
    return runProcess(builder);
  }

  private ProcessResult runProcess(ProcessBuilder builder)
      throws IOException, InterruptedException {
    Process process = builder.directory(tempDirectory.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new ProcessResult(process.waitFor(), output);
  }

  /** Links {@code toolName}, if installed, into the directory that is the script's PATH. */
  private void linkToolIntoPath(String toolName) throws IOException {
    for (String pathDirectory : System.getenv("PATH").split(":")) {
      if (Files.isExecutable(Path.of(pathDirectory, toolName))) {
        Files.createSymbolicLink(
            tempDirectory.resolve("bin").resolve(toolName), Path.of(pathDirectory, toolName));
        return;
      }
    }
  }

  private void writeScript(String relativePath, String command) throws IOException {
    Path file = tempDirectory.resolve(relativePath);
    Files.createDirectories(file.getParent());
    assertThat(Files.writeString(file, "#!/bin/sh\n" + command + "\n").toFile().setExecutable(true))
        .isTrue();
  }
}
