package jtlanalyze.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks each kind of page with axe-core. */
@ExtendWith(BrowserExtension.class)
class AccessibilityIT {
  private final HeadlessBrowser browser;

  AccessibilityIT(HeadlessBrowser browser) {
    this.browser = browser;
  }

  private static final String LIST_VIOLATIONS_SCRIPT =
      """
      axe.run({preload: false, resultTypes: ['violations']}).then(results => arguments[0](results.violations
          .filter(violation => ['serious', 'critical'].includes(violation.impact))
          .map(violation => `${violation.id}: ${violation.nodes[0].html} ${violation.nodes[0].failureSummary}`)))
      """;

  @ParameterizedTest
  @CsvSource({
    "shop/index.html#label=Pay&threads=1&zoom=1798908200000_1798908230000, LAPTOP, light",
    "shop.html#label=Pay&threads=1, PHONE, dark",
    "comparison/index.html, PHONE, light",
    "comparison.html, LAPTOP, dark",
    "batch/index.html, LAPTOP, dark",
    "trend/index.html, PHONE, light"
  })
  void hasNoSeriousViolation(String pagePath, HeadlessBrowser.Device device, String colorScheme)
      throws IOException {
    browser.openPage(pagePath, device);
    browser.emulateMedia("screen", colorScheme);
    try (InputStream axeScript = getClass().getResourceAsStream("/axe.min.js")) {
      browser.driver.executeScript(new String(axeScript.readAllBytes(), UTF_8));
    }

    assertThat((List<?>) browser.driver.executeAsyncScript(LIST_VIOLATIONS_SCRIPT)).isEmpty();
  }
}
