package jtlanalyze.output.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableWriterTest {
  private static final List<Table.Heading> HEADINGS =
      List.of(Table.Heading.createTextColumn("Label"), Table.Heading.createNumericColumn("TP99"));

  @Test
  void ignoresMarkerSymbolsInText() {
    Table table = createTable(createRow("/api/*", null, null), createRow("Pay [tx]", null, null));

    assertThat(table.formatLegend()).isEmpty();
    assertThat(renderLines(table))
        .containsExactly("  Label     TP99", "  /api/*      12", "  Pay [tx]    12");
  }

  @Test
  void alignsDigitsAndListsMarkersInDeclarationOrder() {
    Table table =
        createTable(
            createRow("a", null, Marker.EQUALS_MAX), createRow("Pay", Marker.TRANSACTION, null));

    assertThat(table.formatLegend()).matches("\\[tx] [^;]+; \\* [^;]+");
    assertThat(renderLines(table))
        .containsExactly(
            "  Label     TP99",
            "  a           12*",
            "  Pay [tx]    12",
            "  " + table.formatLegend());
  }

  @Test
  void keepsColumnsAlignedWhenEscapingCiCommands() {
    Table table = createTable(createRow("::a::b", null, null), createRow("##[a]", null, null));

    assertThat(renderLines(table))
        .containsExactly("  Label   TP99", " \\::a::b    12", "  ##\\[a]    12");
  }

  @ParameterizedTest
  @CsvSource({
    "#1, \\#&#8203;1",
    "a/b!23, a/b\\!&#8203;23",
    "GH-1 gh-2, GH-&#8203;1 gh-&#8203;2",
    "@ada, @&#8203;ada",
    "C# GH-x 1-2!, C\\# GH-x 1-2\\!",
    "::error::x, \\::error::x"
  })
  void escapesReferencesInMarkdown(String text, String expected) {
    DocumentWriter writer = new MarkdownDocumentWriter();
    writer.writeNote(text);

    assertThat(writer.renderText()).isEqualTo(expected + "\n");
  }

  private static List<Cell> createRow(String label, Marker labelMarker, Marker valueMarker) {
    return List.of(
        Cell.ofText(label).withMarker(labelMarker),
        Cell.ofNumber(12, "12").withMarker(valueMarker));
  }

  private static Table createTable(List<Cell> firstRow, List<Cell> secondRow) {
    return new Table(HEADINGS, List.of(firstRow, secondRow), 0);
  }

  private static List<String> renderLines(Table table) {
    DocumentWriter writer = new TextDocumentWriter(TextStyle.UNTRUNCATED);
    writer.writeTable(table);
    return writer.renderText().lines().toList();
  }
}
