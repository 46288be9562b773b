package jtlanalyze.chart.png;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.Series;
import org.jfree.chart.LegendItem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LegendTest {
  @ParameterizedTest
  @ValueSource(strings = {"Đăng nhập", "Корзина", "Café"})
  void usesBundledFontForVietnameseAndCyrillic(String label) {
    LegendItem legendItem = createLegendItem(label);

    assertThat(legendItem.getLabel()).isEqualTo(label);
    assertThat(legendItem.getLabelFont().getFamily(Locale.ROOT)).isEqualTo("DejaVu Sans");
  }

  @ParameterizedTest
  @ValueSource(strings = {"商品详情", "訂單查詢", "ログイン画面", "GET /商品（1）"})
  void usesBundledFontForChineseAndJapanese(String label) {
    LegendItem legendItem = createLegendItem(label);

    assertThat(legendItem.getLabel()).isEqualTo(label);
    assertThat(legendItem.getLabelFont().getFamily(Locale.ROOT)).isEqualTo("Noto Sans SC");
  }

  @Test
  void usesFallbackLegendWhenNoFontSupportsLabel() {
    String unassignedCodePoint = Character.toString(0x50000);

    assertThat(createLegendItem("page " + unassignedCodePoint).getLabel()).isEqualTo("Label 7");
  }

  @Test
  void truncatesMiddleOfLongLabel() {
    assertThat(
            createLegendItem("GET https://shop.example/api/v2/customers/orders/history").getLabel())
        .hasSize(40)
        .startsWith("GET https")
        .endsWith("/orders/history");
  }

  private static LegendItem createLegendItem(String label) {
    PlotBuilder plotBuilder = new PlotBuilder();
    plotBuilder.addToLegend(
        Series.of(label, Palette.SUCCESS_COLOR, new double[0], new double[0])
            .withLegend(label, "Label 7"),
        PlotBuilder.LegendSymbol.LINE);
    return plotBuilder.plot.getLegendItems().get(0);
  }
}
