package jtlanalyze.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the initial viewport, the pages without scripts, dark mode and print. */
@ExtendWith(BrowserExtension.class)
class PageLayoutIT {
  private final HeadlessBrowser browser;

  PageLayoutIT(HeadlessBrowser browser) {
    this.browser = browser;
  }

  @ParameterizedTest
  @EnumSource(HeadlessBrowser.Device.class)
  void showsVerdictAndFindingsInInitialViewport(HeadlessBrowser.Device device) {
    browser.openPage("shop/index.html", device);

    assertThat(browser.findElement(".verdict").getText()).startsWith("FAILED");
    assertThat(browser.findElement(".findings li").getText()).startsWith("Capacity");
    assertThat(browser.getEdgePx(".findings li:nth-child(3)", "bottom"))
        .isLessThan(device.heightPx);
    assertThat(browser.findElement("html").getDomProperty("scrollWidth"))
        .isEqualTo(browser.findElement("html").getDomProperty("clientWidth"));
  }

  @Test
  void collapsesPassedChecks() {
    browser.openPage("shop/index.html");
    assertThat(browser.countVisibleElements("main > :is(.rows, details) tbody tr")).isEqualTo(1);

    browser.findElement("main > details summary").click();

    assertThat(browser.countVisibleElements("main > :is(.rows, details) tbody tr")).isEqualTo(3);
  }

  @Test
  void reportsThatNoGatesWereSet() {
    browser.openPage("many/index.html");

    assertThat(browser.findElement(".verdict").getText()).startsWith("No gates were set");
  }

  @Test
  void rendersStyledPageWithImagesUnderJenkinsPolicy() {
    browser.openPageInJenkins("shop/index.html");

    assertThat(browser.countVisibleElements("canvas")).isZero();
    assertAllImagesLoaded();
    assertThat(browser.findElement(".tiles").getCssValue("display")).isEqualTo("grid");
    assertThat(browser.getTexts("#label-table td.text-cell"))
        .hasSize(15)
        .contains("商品详情", "Đăng nhập");
  }

  @Test
  void expandsCollapsedRowsWithoutScripts() {
    browser.openPageInJenkins("many/index.html");
    browser.findElement("#label-table summary").click();

    assertThat(browser.countVisibleElements("#label-table tbody tr")).isEqualTo(250);
  }

  @Test
  void showsChartsOfSelfContainedPageWithoutScripts() {
    browser.driver.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", true));
    try {
      browser.openPage("shop.html");
    } finally {
      browser.driver.executeCdpCommand(
          "Emulation.setScriptExecutionDisabled", Map.of("value", false));
    }

    assertThat(browser.countVisibleElements(".surface")).isZero();
    assertAllImagesLoaded();
    assertThat(browser.getTexts("#label-table td.text-cell")).contains("商品详情");
  }

  @ParameterizedTest
  @ValueSource(strings = {"shop.html", "comparison.html", "batch.html", "trend.html"})
  void referencesNoOtherFileFromSelfContainedPage(String pagePath) {
    browser.openPage(pagePath);

    assertThat(browser.countVisibleElements("figure"))
        .isPositive()
        .isEqualTo(browser.countVisibleElements(".surface, .bars"));
    assertThat(browser.getTexts("[src]:not([src^='data:']), [href]:not([href^='#'])")).isEmpty();
    assertThat(browser.fixtures.writeReport(pagePath).toFile()).size().isLessThan(4_000_000);
  }

  @Test
  void appliesDarkColorScheme() {
    browser.openPage("shop/index.html");
    String swatchSelector = "#total-per-second .legend .swatch";
    assertThat(browser.findElement(swatchSelector).getCssValue("color"))
        .isEqualTo("rgba(0, 114, 178, 1)");

    browser.emulateMedia("screen", "dark");

    assertThat(browser.findElement("body").getCssValue("background-color"))
        .isEqualTo("rgba(14, 18, 24, 1)");
    browser.waitUntilAsserted(
        () ->
            assertThat(browser.queryElements(swatchSelector, "at(0).style.color"))
                .isEqualTo("rgb(59, 147, 232)"));
  }

  @Test
  void usesStaticImagesForPrintMedia() {
    browser.openPage("shop/index.html");
    browser.emulateMedia("print", "light");

    assertThat(browser.countVisibleElements("figure img"))
        .isEqualTo(browser.countVisibleElements("figure"));
    assertThat(browser.countVisibleElements("nav, figure canvas")).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"markup/index.html", "markup.html"})
  void displaysMarkupInLabelsAsText(String pagePath) {
    String markup = "<img src=x onerror=alert(1)>";
    browser.openPage(pagePath);
    browser.clickControl("#label-table", markup);

    assertThat(browser.findElement(".label-details li").getText()).contains(markup);
    assertThat(browser.getTexts("#response-time-over-time .legend button")).contains(markup);
    assertThat(browser.getTexts("img:not(.image > img)")).isEmpty();
  }

  private void assertAllImagesLoaded() {
    long chartCount = browser.countVisibleElements("figure");
    assertThat(chartCount).isGreaterThanOrEqualTo(19);
    assertThat(
            browser.queryElements(
                "figure img",
                "filter(image => image.checkVisibility() && image.naturalWidth === 1000).length"))
        .isEqualTo(chartCount);
  }
}
