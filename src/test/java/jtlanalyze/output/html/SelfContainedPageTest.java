package jtlanalyze.output.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Chart;
import jtlanalyze.chart.ChartSize;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import jtlanalyze.output.ChartFileWriter;
import jtlanalyze.output.document.Cell;
import jtlanalyze.output.document.Table;
import org.junit.jupiter.api.Test;

class SelfContainedPageTest {
  @Test
  void encodesCiCommandsAndNonAsciiText() {
    String page = createPage(Cell.ofText("商😀 ##vso[task.complete]\n::error::x")).renderText();

    assertThat(page)
        .contains("&#21830;&#128512; #&#35;vso[task.complete]\n:&#58;error:&#58;x")
        .doesNotContain("##");
    assertThat(page.chars().max().orElseThrow()).isLessThan(128);
    assertThat(page.lines()).noneMatch(line -> line.strip().startsWith("::"));
  }

  @Test
  void omitsLinksToOtherFiles() {
    HtmlDocumentWriter page = createPage(Cell.ofText("a").withLink("reports/a/index.html"));
    page.writeHeading("Files", "");
    page.writeFileLinks(List.of("report.txt"));

    assertThat(page.renderText()).doesNotContain("reports/a", "report.txt", ">Files");
    assertThat(renderIndex(page)).contains("href=\"reports/a/index.html\"", "href=\"report.txt\"");
  }

  @Test
  void rendersLinkWithSchemeAsRelativePath() {
    assertThat(renderIndex(createPage(Cell.ofText("a").withLink("javascript:x/index.html"))))
        .contains("href=\"./javascript:x/index.html\"");
  }

  @Test
  void keepsSectionIdDistinctFromChartName() {
    HtmlDocumentWriter page = new HtmlDocumentWriter();
    double[] values = {1, 2};
    Axis axis = Axis.createDecimalAxis("");
    Plot plot = Plot.of(Plot.Style.LINES, axis, axis, List.of(Series.of("a", 0, values, values)));
    page.writeHeading("Load steps", "");
    page.writeCharts(
        List.of(new Chart("load-steps", "", "", plot)), new ChartFileWriter(ChartSize.DEFAULT));

    assertThat(renderIndex(page))
        .contains(
            "<figure id=\"load-steps\"", "<section id=\"load-steps-2\"", "href=\"#load-steps-2\"");
  }

  private static HtmlDocumentWriter createPage(Cell cell) {
    HtmlDocumentWriter page = new HtmlDocumentWriter();
    page.writeTable(
        new Table(List.of(Table.Heading.createTextColumn("Label")), List.of(List.of(cell)), 0));
    return page;
  }

  private static String renderIndex(HtmlDocumentWriter page) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    page.writeFiles(
        (path, content) -> {
          try {
            content.writeTo(path.equals("index.html") ? out : new ByteArrayOutputStream());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
    return out.toString(StandardCharsets.UTF_8);
  }
}
