package jtlanalyze.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.file.PathUtils;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Drives the installed Chromium on the pages of {@link ReportFixtures}. Installs nothing. */
final class HeadlessBrowser implements AutoCloseable {
  /** The visible area of a browser window. */
  enum Device {
    LAPTOP(1280, 720),
    PHONE(390, 750);

    final int widthPx;
    final int heightPx;

    Device(int widthPx, int heightPx) {
      this.widthPx = widthPx;
      this.heightPx = heightPx;
    }
  }

  private static final Duration TIMEOUT = Duration.ofSeconds(30);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

  final ChromeDriver driver;
  final ReportFixtures fixtures;
  private final ReportServer server;
  private final Path downloadDirectory;

  HeadlessBrowser(File chromium, File chromedriver) {
    try {
      fixtures = new ReportFixtures(Files.createTempDirectory("browser-tests"));
      server = new ReportServer(fixtures.directory());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    downloadDirectory = fixtures.directory().resolve("downloads");
    ChromeOptions options = new ChromeOptions().setBinary(chromium);
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", "SEVERE"));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(chromedriver).build(), options);
    driver.manage().timeouts().implicitlyWait(TIMEOUT).scriptTimeout(TIMEOUT.multipliedBy(2));
    driver.executeCdpCommand(
        "Browser.setDownloadBehavior",
        Map.of("behavior", "allow", "downloadPath", downloadDirectory.toString()));
  }

  void openPage(String pagePath) {
    openPage(pagePath, Device.LAPTOP);
  }

  /** Opens {@code pagePath}, which may have a fragment, from a file: URL. */
  void openPage(String pagePath, Device device) {
    Path page = fixtures.writeReport(pagePath.replaceFirst("#.*", ""));
    openUrl(page.toUri() + pagePath.replaceFirst("[^#]*", ""), device);
  }

  /** Opens {@code pagePath} under Jenkins' default policy, which disables scripts. */
  void openPageInJenkins(String pagePath) {
    fixtures.writeReport(pagePath);
    openUrl(server.getUrl("jenkins/" + pagePath), Device.LAPTOP);
    drainConsoleErrors();
  }

  void openUrl(String url, Device device) {
    boolean isPhone = device == Device.PHONE;
    driver.get("about:blank");
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of(
            "width",
            device.widthPx,
            "height",
            device.heightPx,
            "deviceScaleFactor",
            1,
            "mobile",
            isPhone));
    driver.executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", isPhone));
    emulateMedia("screen", "light");
    driver.get(url);
  }

  void emulateMedia(String mediaType, String colorScheme) {
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of(
            "media",
            mediaType,
            "features",
            List.of(Map.of("name", "prefers-color-scheme", "value", colorScheme))));
  }

  WebElement findElement(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** Clicks the button or link with {@code text} in the element {@code containerSelector}. */
  void clickControl(String containerSelector, String text) {
    WebElement control =
        findElement(containerSelector)
            .findElement(By.xpath(".//*[self::button or self::a][.='" + text + "']"));
    driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", control);
    control.click();
  }

  /** Scrolls to the chart {@code chartId}, and returns its input surface once it is drawn. */
  WebElement showChart(String chartId) {
    WebElement surface = findElement("#" + chartId + " .surface");
    driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", surface);
    findElement("#" + chartId + " canvas");
    return surface;
  }

  /** Returns the lines of the readout of the chart {@code chartId}. */
  List<String> getReadout(String chartId) {
    return getTexts("#" + chartId + " .readout > :is(b, div)");
  }

  /** Returns the value of {@code name} in the URL fragment, or an empty string. */
  String getUrlParameter(String name) {
    return (String)
        driver.executeScript(
            "return new URLSearchParams(location.hash.slice(1)).get(arguments[0]) ?? ''", name);
  }

  /** Returns the zoom of the time charts as its start and end in epoch milliseconds. */
  long[] getZoomMs() {
    return Arrays.stream(getUrlParameter("zoom").split("_")).mapToLong(Long::parseLong).toArray();
  }

  List<String> getTexts(String selector) {
    return ((List<?>) queryElements(selector, "map(each => each.textContent)"))
        .stream().map(String::valueOf).toList();
  }

  long countVisibleElements(String selector) {
    return (Long) queryElements(selector, "filter(each => each.checkVisibility()).length");
  }

  /** Returns the {@code edge}, such as "top", of the first match relative to the viewport. */
  double getEdgePx(String selector, String edge) {
    return ((Number) queryElements(selector, "at(0).getBoundingClientRect()." + edge))
        .doubleValue();
  }

  /** Applies {@code arrayMethodCall} in one script, because a request per element is slow. */
  Object queryElements(String selector, String arrayMethodCall) {
    return driver.executeScript(
        "return [...document.querySelectorAll(arguments[0])]." + arrayMethodCall, selector);
  }

  Path waitForDownload(String fileName) {
    waitUntilAsserted(() -> assertThat(downloadDirectory.resolve(fileName)).isNotEmptyFile());
    return downloadDirectory.resolve(fileName);
  }

  void waitUntilAsserted(Runnable assertion) {
    long deadlineNanos = System.nanoTime() + TIMEOUT.toNanos();
    while (System.nanoTime() < deadlineNanos) {
      try {
        assertion.run();
        return;
      } catch (AssertionError e) {
        LockSupport.parkNanos(POLL_INTERVAL.toNanos());
      }
    }
    assertion.run();
  }

  /** Returns the console errors logged since the previous call. */
  List<String> drainConsoleErrors() {
    return driver.manage().logs().get("browser").getAll().stream()
        .map(entry -> entry.getMessage())
        .filter(message -> !message.contains("favicon"))
        .toList();
  }

  @Override
  public void close() throws IOException {
    driver.quit();
    server.close();
    PathUtils.deleteDirectory(fixtures.directory());
  }
}
