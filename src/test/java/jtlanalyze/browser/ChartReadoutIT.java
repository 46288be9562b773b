package jtlanalyze.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** Tests the readouts, links and downloads of the charts. */
@ExtendWith(BrowserExtension.class)
class ChartReadoutIT {
  private final HeadlessBrowser browser;

  ChartReadoutIT(HeadlessBrowser browser) {
    this.browser = browser;
  }

  @Test
  void showsExactValueWithUnit() {
    browser.openPage("long/index.html");
    browser.showChart("total-per-second").sendKeys(Keys.HOME);
    assertThat(browser.getReadout("total-per-second")).contains("Successes 2 req/s");

    browser.showChart("response-time-over-time").sendKeys(Keys.HOME);
    assertThat(browser.getReadout("response-time-over-time")).contains("Pay 808.47 ms");
  }

  @ParameterizedTest
  @CsvSource({
    "response-time-heatmap, 10:00:00 to 10:01:00",
    "response-time-distribution, 100 to 119 ms"
  })
  void identifiesCellUnderPointerAtBothEdges(String chartId, String expectedCell) {
    browser.openPage("long/index.html#zoom.response-time-distribution=101_200");
    WebElement surface = browser.showChart(chartId);
    surface.sendKeys(Keys.ARROW_RIGHT);
    String cellSelector = "#" + chartId + " .cursor-cell";
    double y =
        (browser.getEdgePx(cellSelector, "top") + browser.getEdgePx(cellSelector, "bottom")) / 2;
    double leftPx = browser.getEdgePx(cellSelector, "left");
    double rightPx = browser.getEdgePx(cellSelector, "right");

    for (double x : new double[] {leftPx + 0.4, rightPx - 0.4}) {
      movePointer(x, y);
      assertThat(browser.getReadout(chartId).get(0)).isEqualTo(expectedCell);
    }
    movePointer(rightPx + 0.4, y);
    assertThat(browser.getReadout(chartId).get(0)).isNotEqualTo(expectedCell);
  }

  @Test
  void identifiesHeatMapBandOfRenderedCell() {
    browser.openPage("long/index.html");
    WebElement surface = browser.showChart("response-time-heatmap");
    surface.sendKeys(Keys.HOME);
    for (int i = 0;
        i < 5 && !browser.getReadout("response-time-heatmap").get(1).startsWith("100 ");
        i++) {
      surface.sendKeys(Keys.ARROW_UP);
    }
    double x = browser.getEdgePx(".cursor-cell", "left") + 2;
    double topPx = browser.getEdgePx(".cursor-cell", "top");

    movePointer(x, topPx + 2);
    assertThat(browser.getReadout("response-time-heatmap").get(1))
        .isEqualTo("100 to 149 ms 60 requests");
    assertThat(getPixelAlpha(x, topPx + 2)).isEqualTo(255);
    movePointer(x, topPx - 3);
    assertThat(browser.getReadout("response-time-heatmap").get(1))
        .isEqualTo("150 to 199 ms 0 requests");
    assertThat(getPixelAlpha(x, topPx - 3)).isZero();
  }

  @Test
  void opensReportOfTrendPoint() {
    browser.openPage("batch/index.html");
    WebElement surface = browser.showChart("trend-percentiles");

    surface.sendKeys(Keys.END);
    assertThat(browser.getReadout("trend-percentiles"))
        .anyMatch(line -> line.endsWith("day-4.jtl"));
    surface.sendKeys(Keys.ENTER);

    browser.waitUntilAsserted(
        () -> assertThat(browser.findElement("h1").getText()).endsWith("day-4.jtl"));
  }

  @ParameterizedTest
  @CsvSource({"long/index.html, total-per-second", "comparison.html, change-p95"})
  void downloadsChartAsPng(String pagePath, String chartId) throws IOException {
    browser.openPage(pagePath);

    browser.clickControl("#" + chartId, "PNG");

    assertDownloadsDrawnImage(chartId + ".png");
  }

  @Test
  void downloadsLabelChartAsPngAndCsv() throws IOException {
    browser.openPage("long.html#label=Pay");

    browser.clickControl(".label-details figure", "PNG");
    assertDownloadsDrawnImage("label-2-response-time.png");

    browser.clickControl(".label-details figure", "CSV");
    assertThat(Files.readAllLines(browser.waitForDownload("label-2-response-time.csv")))
        .hasSize(481)
        .startsWith("series,x,y", "Mean," + ReportFixtures.START_MS + ",808.47");
  }

  private void assertDownloadsDrawnImage(String fileName) throws IOException {
    BufferedImage image = ImageIO.read(browser.waitForDownload(fileName).toFile());
    assertThat(image.getWidth()).isEqualTo(1000);
    int[] pixels =
        image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    // Text and grid lines are gray, and a legend symbol has 140 pixels.
    assertThat(
            Arrays.stream(pixels)
                .filter(rgb -> Math.abs((rgb >> 16 & 255) - (rgb & 255)) > 60)
                .count())
        .isGreaterThan(600);
  }

  private void movePointer(double x, double y) {
    browser.driver.executeCdpCommand(
        "Input.dispatchMouseEvent", Map.of("type", "mouseMoved", "x", x, "y", y));
  }

  private int getPixelAlpha(double x, double y) {
    return ((Number)
            browser.driver.executeScript(
                """
        const canvas = document.querySelector('#response-time-heatmap canvas');
        const {left, top} = canvas.getBoundingClientRect();
        return canvas.getContext('2d').getImageData(arguments[0] - left, arguments[1] - top, 1, 1).data[3];
        """,
                x,
                y))
        .intValue();
  }
}
