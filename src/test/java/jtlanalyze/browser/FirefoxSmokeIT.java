package jtlanalyze.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import jtlanalyze.cli.CommandResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Uses a self-contained page in Firefox. No driver is needed: smoke-test.html posts its results.
 */
class FirefoxSmokeIT {
  private static final int TIMEOUT_SECONDS = 120;

  /** Sends Firefox's own requests to the test's server, which rejects them. */
  private static final String OFFLINE_PREFERENCES =
      """
      user_pref("network.dns.disabled", true);
      user_pref("network.proxy.type", 1);
      user_pref("network.proxy.http", "127.0.0.1");
      user_pref("network.proxy.http_port", %1$d);
      user_pref("network.proxy.ssl", "127.0.0.1");
      user_pref("network.proxy.ssl_port", %1$d);
      user_pref("network.proxy.allow_bypass", false);
      user_pref("network.proxy.failover_direct", false);
      user_pref("datareporting.policy.dataSubmissionEnabled", false);
      """;

  @Test
  void drawsZoomsAndExpandsLabel(@TempDir Path directory) throws Exception {
    File firefox = BrowserExtension.findExecutable("firefox-esr", "firefox");
    new ReportFixtures(directory).writeReport("long.html");
    Files.copy(
        CommandResult.resolveFixture("browser/smoke-test.html"),
        directory.resolve("smoke-test.html"));
    Path profileDirectory = Files.createDirectory(directory.resolve("profile"));
    CompletableFuture<String> results = new CompletableFuture<>();
    try (ReportServer server = new ReportServer(directory)) {
      server.addHandler(
          "/results",
          exchange -> {
            try (exchange) {
              results.complete(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            }
          });
      Files.writeString(
          profileDirectory.resolve("user.js"), OFFLINE_PREFERENCES.formatted(server.getPort()));
      ProcessBuilder builder =
          new ProcessBuilder(
              firefox.getPath(),
              "--headless",
              "--no-remote",
              "--profile",
              profileDirectory.toString(),
              server.getUrl("plain/smoke-test.html"));
      builder.environment().put("HOME", profileDirectory.toString());
      Process process =
          builder.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
      try {
        assertThat(results.get(TIMEOUT_SECONDS, TimeUnit.SECONDS).lines())
            .containsExactly(
                "line drawn: true",
                "10:00:00 to 10:00:15; Pay 808.47 ms; Home 100 ms",
                "10:00:00 to 10:00:03; Pay 808.33 ms; Home 100 ms",
                "label charts: 3");
      } finally {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().waitFor();
      }
    }
  }
}
