package jtlanalyze.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** Tests zoom, scale and overlay of the charts, by mouse, touch and keyboard. */
@ExtendWith(BrowserExtension.class)
class ChartZoomIT {
  private final HeadlessBrowser browser;

  ChartZoomIT(HeadlessBrowser browser) {
    this.browser = browser;
  }

  private static final String CHART_ID = "response-time-over-time";
  private static final long HOUR_MS = 3_600_000;
  private static final String MIDDLE_MINUTE_ZOOM =
      "zoom="
          + (ReportFixtures.START_MS + HOUR_MS)
          + "_"
          + (ReportFixtures.START_MS + HOUR_MS + 60_000);

  @Test
  void sharesZoomAndCursorBetweenTimeCharts() {
    browser.openPage("long/index.html");
    browser.showChart("percentiles-over-time");
    browser.showChart("total-per-second");

    new Actions(browser.driver)
        .moveToElement(browser.findElement("#percentiles-over-time .u-over"))
        .clickAndHold()
        .moveByOffset(200, 0)
        .release()
        .perform();

    assertThat(browser.getZoomMs()[0])
        .isCloseTo(ReportFixtures.START_MS + HOUR_MS, within(30_000L));
    // Both charts redraw once the narrower buckets are loaded.
    browser.waitUntilAsserted(
        () ->
            assertThat(browser.getTexts("#timeline .readout b"))
                .hasSize(2)
                .containsOnly(browser.getReadout("percentiles-over-time").get(0)));
    assertThat(readFirstPoint("response-time-heatmap").get(0)).matches("1(0:59|1:00):.*");

    browser.clickControl("#total-per-second", "Reset zoom");
    assertThat(browser.getUrlParameter("zoom")).isEmpty();
    assertThat(readFirstPoint(CHART_ID).get(0)).isEqualTo("10:00:00 to 10:00:15");
  }

  @ParameterizedTest
  @ValueSource(strings = {"long/index.html", "long.html"})
  void showsFinerBucketsForZoomInUrl(String pagePath) {
    browser.openPage(pagePath + "#" + MIDDLE_MINUTE_ZOOM);

    // The mean of 700, 100 and 100 ms, which is 140 ms in the default bucket of 15s.
    browser.waitUntilAsserted(
        () ->
            assertThat(readFirstPoint(CHART_ID))
                .containsExactly("11:00:00 to 11:00:03", "Pay 808.33 ms", "Home 300 ms"));
  }

  @Test
  void keepsZoomWhenSeriesIsHiddenByKeyboard() {
    browser.openPage("long/index.html#" + MIDDLE_MINUTE_ZOOM);
    browser.showChart(CHART_ID).sendKeys(Keys.TAB);

    browser.driver.switchTo().activeElement().sendKeys(Keys.SPACE);

    assertThat(browser.getTexts("#" + CHART_ID + " .legend [aria-pressed=false]"))
        .containsExactly("Home");
    browser.waitUntilAsserted(
        () ->
            assertThat(readFirstPoint(CHART_ID))
                .containsExactly("11:00:00 to 11:00:03", "Pay 808.33 ms"));
  }

  @Test
  void readsAndZoomsByKeyboard() {
    browser.openPage("long/index.html");
    WebElement surface = browser.showChart(CHART_ID);

    surface.sendKeys(Keys.HOME, Keys.ARROW_RIGHT);
    assertThat(browser.getTexts("#announcement"))
        .containsExactly("10:00:15 to 10:00:30; Pay 808.53 ms; Home 100 ms");

    surface.sendKeys("+");
    assertThat(browser.getZoomMs()[0]).isEqualTo(ReportFixtures.START_MS);
    assertThat(browser.getZoomMs()[1])
        .isCloseTo(ReportFixtures.START_MS + HOUR_MS, within(60_000L));

    surface.sendKeys("0");
    assertThat(browser.getUrlParameter("zoom")).isEmpty();
  }

  @Test
  void readsAndZoomsByTouch() {
    browser.openPage("long/index.html", HeadlessBrowser.Device.PHONE);
    browser.showChart(CHART_ID);

    dispatchTouch("touchStart", 200);
    dispatchTouch("touchEnd");
    browser.waitUntilAsserted(
        () -> assertThat(browser.getReadout(CHART_ID)).contains("Home 100 ms"));

    dispatchTouch("touchStart", 150);
    dispatchTouch("touchMove", 200);
    dispatchTouch("touchMove", 250);
    dispatchTouch("touchEnd");
    browser.waitUntilAsserted(() -> assertThat(browser.getUrlParameter("zoom")).isNotEmpty());
    long draggedDurationMs = getZoomDurationMs();
    assertThat(draggedDurationMs).isBetween(HOUR_MS / 2, HOUR_MS);

    dispatchTouch("touchStart", 180, 220);
    dispatchTouch("touchMove", 150, 250);
    dispatchTouch("touchMove", 120, 280);
    dispatchTouch("touchEnd");
    browser.waitUntilAsserted(
        () -> assertThat(getZoomDurationMs()).isCloseTo(draggedDurationMs / 4, within(5000L)));
  }

  @Test
  void overlaysThreadCount() {
    browser.openPage("long/index.html#" + MIDDLE_MINUTE_ZOOM);

    browser.clickControl("#total-per-second", "Threads");

    assertThat(readFirstPoint(CHART_ID)).endsWith("Threads 61");
  }

  @Test
  void switchesToLogScale() {
    browser.openPage("long/index.html");
    String distanceCall = "map(dot => parseFloat(dot.style.top)).reduce((home, pay) => home - pay)";
    readFirstPoint(CHART_ID);
    Number linearDistancePx =
        (Number) browser.queryElements("#" + CHART_ID + " .cursor-dot", distanceCall);

    browser.clickControl("#" + CHART_ID, "Log");
    readFirstPoint(CHART_ID);

    // The linear axis ends at 1.05 times the maximum; the log axis adds 0.2 decades at each end.
    double decadeCount = Math.log10(808.5 / 100);
    double expectedRatio = decadeCount / (decadeCount + 0.4) / (708.5 / (1.05 * 808.5));
    Number logDistancePx =
        (Number) browser.queryElements("#" + CHART_ID + " .cursor-dot", distanceCall);
    assertThat(logDistancePx.doubleValue() / linearDistancePx.doubleValue())
        .isCloseTo(expectedRatio, within(0.005));
  }

  @Test
  void linksFindingToItsChartAndTimeRange() {
    browser.openPage("shop/index.html");
    WebElement finding =
        browser.driver.findElement(By.xpath("//li[starts-with(., 'Errors rose')]"));
    long startMs = Long.parseLong(finding.getDomAttribute("data-start"));
    WebElement link = finding.findElement(By.tagName("a"));
    String chartSelector = link.getDomAttribute("href");

    link.click();

    assertThat(browser.getZoomMs()[0]).isBetween(startMs - 15_000, startMs);
    assertThat(browser.getEdgePx(chartSelector, "top")).isBetween(0.0, 100.0);
    new Actions(browser.driver)
        .moveToElement(browser.showChart("hits-per-second"), 100, 0)
        .perform();
    assertThat(browser.getTexts("#hits-per-second .readout small"))
        .anyMatch(text -> text.contains("Errors rose"));

    browser.driver.navigate().back();
    browser.waitUntilAsserted(
        () -> assertThat(browser.countVisibleElements(".zoom-indicator")).isZero());
  }

  /** Returns the readout of the first visible point. */
  private List<String> readFirstPoint(String chartId) {
    WebElement surface = browser.showChart(chartId);
    browser.driver.executeScript("arguments[0].dispatchEvent(new Event('blur'))", surface);
    surface.sendKeys(Keys.ARROW_RIGHT);
    return browser.getReadout(chartId);
  }

  private long getZoomDurationMs() {
    return browser.getZoomMs()[1] - browser.getZoomMs()[0];
  }

  private void dispatchTouch(String type, int... xPositionsPx) {
    List<?> touchPoints =
        IntStream.range(0, xPositionsPx.length)
            .mapToObj(
                i ->
                    Map.of(
                        "id",
                        i,
                        "x",
                        xPositionsPx[i],
                        "y",
                        HeadlessBrowser.Device.PHONE.heightPx / 2))
            .toList();
    browser.driver.executeCdpCommand(
        "Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", touchPoints));
  }
}
