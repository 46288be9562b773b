package jtlanalyze.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;

/** Tests sorting, filtering and label details. */
@ExtendWith(BrowserExtension.class)
class TableIT {
  private final HeadlessBrowser browser;

  TableIT(HeadlessBrowser browser) {
    this.browser = browser;
  }

  private static final String LABEL_CELL_SELECTOR =
      "#label-table tbody tr:not(.detail) > .text-cell";

  @Test
  void sortsAndFiltersAllRows() {
    browser.openPage("many/index.html");

    browser.clickControl("#label-table thead", "Mean");
    assertThat(browser.getTexts(LABEL_CELL_SELECTOR))
        .hasSize(100)
        .startsWith("page 249", "page 248");

    browser.findElement("#label-table [type=search]").sendKeys("PAGE 9");
    assertThat(browser.getTexts(LABEL_CELL_SELECTOR))
        .hasSize(11)
        .startsWith("page 99")
        .endsWith("page 9");

    browser.clickControl("#label-table", "page 99");
    assertThat(browser.findElement(".label-details li").getText()).startsWith("1 × E99");
  }

  @ParameterizedTest
  @CsvSource({"Home, Home", "Checkout, Checkout [tx]"})
  void filtersByExactName(String query, String expectedLabel) {
    browser.openPage("shop/index.html");

    browser.findElement("#label-table [type=search]").sendKeys(query, Keys.TAB, Keys.SPACE);

    assertThat(browser.getTexts(LABEL_CELL_SELECTOR)).containsExactly(expectedLabel);
  }

  @Test
  void restoresFilterAndSelectedLabelAfterBack() {
    browser.openPage("many/index.html");
    browser.findElement("#label-table [type=search]").sendKeys("page 24");
    browser.clickControl("#label-table", "page 245");

    browser.driver.get("about:blank");
    browser.driver.navigate().back();

    assertThat(browser.findElement("#label-table [type=search]").getDomProperty("value"))
        .isEqualTo("page 24");
    assertThat(browser.getTexts(LABEL_CELL_SELECTOR)).hasSize(11);
    assertThat(browser.findElement(".label-details li").getText()).startsWith("1 × E245");
  }

  @Test
  void scrollsToLabelInUrlBeyondFirstRows() {
    browser.openPage("many/index.html#label=page+99");

    assertThat(browser.findElement(".label-details li").getText()).startsWith("1 × E99");
    assertThat(browser.getEdgePx("[aria-expanded=true]", "top")).isBetween(0.0, 720.0);
  }

  @Test
  void keepsOrderOfTransactionTree() {
    browser.openPage("shop/index.html");
    List<String> rows = browser.getTexts("#transactions tbody tr");

    browser.findElement("#transactions th").click();

    assertThat(browser.getTexts("#transactions tbody tr")).hasSize(6).isEqualTo(rows);
  }

  @Test
  void sortsComparisonByCellValue() {
    browser.openPage("comparison/index.html");

    browser.clickControl("#worse thead", "Candidate");
    assertThat(browser.getTexts("#worse td:nth-child(4)").stream().distinct())
        .containsExactly("3,246 ms", "900 ms", "185 ms");

    browser.clickControl("#worse thead", "Change");
    assertThat(browser.getTexts("#worse td:nth-child(5)").stream().distinct())
        .containsExactly("+4,400%", "+3,500%", "+1,703%", "+640%");
  }

  @ParameterizedTest
  @EnumSource(HeadlessBrowser.Device.class)
  void keepsHeadingsAndLabelColumnInViewport(HeadlessBrowser.Device device) {
    browser.openPage("many/index.html", device);
    String cellSelector = "#label-table tr:nth-child(60) > ";

    browser.waitUntilAsserted(
        () -> {
          browser.queryElements(
              cellSelector + ":last-child", "at(0).scrollIntoView({block: 'center'})");
          assertThat(browser.getEdgePx("#label-table th", "top"))
              .isBetween(browser.getEdgePx("nav", "bottom") - 1, device.heightPx / 2.0);
          assertThat(browser.getEdgePx(cellSelector + ".text-cell", "left")).isPositive();
          assertThat(browser.getEdgePx(cellSelector + ":last-child", "right"))
              .isLessThan(device.widthPx);
        });
  }

  @ParameterizedTest
  @EnumSource(HeadlessBrowser.Device.class)
  void expandsLabelDetailsWithinViewport(HeadlessBrowser.Device device) {
    browser.openPage("shop/index.html", device);

    browser.clickControl("#label-table", "Pay");

    assertThat(browser.findElement(".label-details li:last-child").getText())
        .isEqualTo("34 × 500/Internal Server Error");
    assertThat(browser.countVisibleElements(".label-details .surface")).isEqualTo(3);
    assertThat(browser.getEdgePx(".label-details", "right")).isLessThan(device.widthPx);
    assertThat(browser.getUrlParameter("label")).isEqualTo("Pay");
  }
}
