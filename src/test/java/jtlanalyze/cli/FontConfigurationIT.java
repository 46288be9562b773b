package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs a separate JVM in which fontconfig finds no fonts. */
@EnabledOnOs(OS.LINUX)
class FontConfigurationIT {
  /** The shell supplies the directory name, since this JVM's locale may not encode "商". */
  private static final String SCRIPT =
      """
      temporary_directory=$(printf '\\345\\225\\206') && mkdir "$temporary_directory" || exit 99
      "$0" -Djava.io.tmpdir="$PWD/$temporary_directory" -Duser.home="$PWD" -cp "$1" "$2" "$3" \\
        -o report --charts response-time-over-time >/dev/null
      status=$?
      rmdir "$temporary_directory" || exit 98
      exit $status
      """;

  @TempDir Path directory;

  /** Calls the program as a host application would, without {@link FontConfiguration}. */
  static final class EmbeddedCall {
    public static void main(String[] args) {
      int exitStatus = CommandResult.runCommand((Object[]) args).exitStatus();
      System.exit(System.getProperty("sun.awt.fontconfig") == null ? exitStatus : 97);
    }
  }

  @Test
  void drawsWithNonAsciiTemporaryDirectory() throws Exception {
    assertExitStatus(Main.class, 0);
    assertThat(directory.resolve("report/charts/response-time-over-time.png")).isNotEmptyFile();
  }

  @Test
  void omitsImagesInEmbeddedCall() throws Exception {
    assertExitStatus(EmbeddedCall.class, 2);
    assertThat(directory.resolve("report/index.html"))
        .content(UTF_8)
        .contains("<figure")
        .doesNotContain("<img");
  }

  private void assertExitStatus(Class<?> mainClass, int expectedStatus) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(
            "sh",
            "-c",
            SCRIPT,
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            Arrays.stream(System.getProperty("java.class.path").split(":"))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(":")),
            mainClass.getName(),
            CommandResult.SHOP_SAMPLE_FILE.toAbsolutePath().toString());
    builder.environment().put("LC_ALL", "C.UTF-8");
    builder
        .environment()
        .put(
            "FONTCONFIG_FILE",
            Files.writeString(directory.resolve("fonts.conf"), "<fontconfig/>").toString());
    Process process = builder.directory(directory.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);

    assertThat(process.waitFor()).as(output).isEqualTo(expectedStatus);
  }
}
