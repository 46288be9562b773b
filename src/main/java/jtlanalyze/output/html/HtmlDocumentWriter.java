package jtlanalyze.output.html;

import static java.util.stream.Collectors.partitioningBy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jtlanalyze.chart.Chart;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.output.ChartFileWriter;
import jtlanalyze.output.JsonOutput;
import jtlanalyze.output.ReportOutput;
import jtlanalyze.output.TextContent;
import jtlanalyze.output.document.Cell;
import jtlanalyze.output.document.DocumentWriter;
import jtlanalyze.output.document.FindingItem;
import jtlanalyze.output.document.Table;
import jtlanalyze.text.NumberFormatter;
import org.jspecify.annotations.Nullable;

/**
 * Writes a document as an HTML page: {@link #writeFiles} as the index.html of a report directory,
 * and {@link #renderText} as one file. Also supports charts, metric tiles and links.
 */
public final class HtmlDocumentWriter implements DocumentWriter {
  /** Limits the page load time; the CSV and JSON files contain all rows. */
  private static final int MAX_ROW_COUNT = 10_000;

  /** Keeps the findings within the initial viewport of a mobile browser. */
  private static final int MAX_EXPANDED_CHECK_COUNT = 3;

  private final List<PageBlock> headerBlocks = new ArrayList<>();
  private final List<PageSection> sections = new ArrayList<>();
  private final Set<String> elementIds = new HashSet<>(Set.of("summary"));
  private final PageData data = new PageData();
  private List<PageBlock> blocks = headerBlocks;
  private String title = "";

  @Override
  public void writeTitle(String text, List<String> metadata) {
    title = text;
    blocks.add(new PageBlock.Title(text, metadata));
  }

  @Override
  public void writeStatus(EvaluationStatus status, String headline) {
    blocks.add(new PageBlock.Banner(status.name().toLowerCase(Locale.ROOT), headline));
  }

  /** Writes a banner whose {@code headline} explains why the report has no status. */
  public void writeMissingStatus(String headline) {
    blocks.add(new PageBlock.Banner("none", headline));
  }

  @Override
  public void writeHeading(String text, String subtitle) {
    blocks = new ArrayList<>();
    sections.add(new PageSection(createElementId(text), text, subtitle, blocks));
  }

  /** Moves the sections that have one of {@code headings} before all others, in that order. */
  public void moveSectionsToTop(List<String> headings) {
    sections.sort(
        Comparator.comparingInt(
            section ->
                headings.contains(section.heading())
                    ? headings.indexOf(section.heading())
                    : headings.size()));
  }

  @Override
  public void writeNote(String text) {
    if (!text.isEmpty()) {
      blocks.add(new PageBlock.Note(text));
    }
  }

  @Override
  public void writeBulletList(List<String> items) {
    if (!items.isEmpty()) {
      blocks.add(new PageBlock.BulletList(items));
    }
  }

  @Override
  public void writeFindings(List<FindingItem> items) {
    blocks.add(new PageBlock.FindingList(items));
  }

  @Override
  public void writeTable(Table table) {
    writeTable(createTableId(), table, List.of());
  }

  /** Writes a table. Each non-empty relative URL in {@code rowLinks} links a row's first cell. */
  public void writeTable(String id, Table table, List<String> rowLinks) {
    // The copy computes each cell once, for both the legend and the markup.
    Table linkedTable = copyWithRowLinks(table, rowLinks);
    blocks.add(new PageBlock.DataTable(id, linkedTable, null, false));
    writeTableNotes(linkedTable);
  }

  @Override
  public void writeTreeTable(Table table) {
    blocks.add(new PageBlock.DataTable(createTableId(), table, null, true));
    writeTableNotes(table);
  }

  @Override
  public void writeCheckTable(Table table) {
    Map<Boolean, List<List<Cell>>> rowsByPassed =
        table.rows().stream()
            .collect(partitioningBy(row -> row.stream().allMatch(cell -> cell.severity() == null)));
    List<List<Cell>> passedRows = rowsByPassed.getOrDefault(true, List.of());
    List<List<Cell>> otherRows = rowsByPassed.getOrDefault(false, List.of());
    int expandedCount = Math.min(MAX_EXPANDED_CHECK_COUNT, otherRows.size());
    writeCheckRows(table, otherRows.subList(0, expandedCount), null);
    writeCheckRows(
        table,
        otherRows.subList(expandedCount, otherRows.size()),
        NumberFormatter.formatCount(otherRows.size() - expandedCount, "more check")
            + " did not pass");
    writeCheckRows(
        table, passedRows, NumberFormatter.formatCount(passedRows.size(), "passed check"));
    writeTableNotes(table);
  }

  /** Writes one tile per entry of {@code valuesByCaption}, in iteration order. */
  public void writeMetricTiles(Map<String, String> valuesByCaption) {
    blocks.add(new PageBlock.MetricTiles(valuesByCaption));
  }

  /** Writes links to relative URLs, in iteration order. A self-contained page omits them. */
  public void writeLinks(Map<String, String> urlsByText) {
    blocks.add(new PageBlock.Links(urlsByText));
  }

  /** As {@link #writeLinks}, for {@code fileNames} in the same directory as the page. */
  public void writeFileLinks(List<String> fileNames) {
    Map<String, String> urlsByText = new LinkedHashMap<>();
    fileNames.forEach(fileName -> urlsByText.put(fileName, fileName));
    writeLinks(urlsByText);
  }

  /** Writes {@code charts}. For {@link #writeFiles}, {@code chartWriter} must write their files. */
  public void writeCharts(List<Chart> charts, ChartFileWriter chartWriter) {
    for (Chart chart : charts) {
      elementIds.add(chart.name());
      // A chart's ID must be its name, so an earlier section with that ID is assigned a new ID.
      sections.replaceAll(
          section ->
              section.id().equals(chart.name())
                  ? new PageSection(
                      createElementId(section.id()),
                      section.heading(),
                      section.subtitle(),
                      section.blocks())
                  : section);
    }
    blocks.add(new PageBlock.ChartGrid(charts, chartWriter));
  }

  /** Returns the written charts in page order. */
  public List<Chart> listCharts() {
    return listChartGrids().stream().flatMap(grid -> grid.charts().stream()).toList();
  }

  public PageData getData() {
    return data;
  }

  @Override
  public int getRowLimit(int terminalRowLimit) {
    return MAX_ROW_COUNT;
  }

  /** Returns the self-contained page, in ASCII. */
  @Override
  public String renderText() {
    try (ExecutionContext context = new ExecutionContext()) {
      SingleFileRenderer renderer = new SingleFileRenderer(context, listChartGrids());
      return renderer.renderPage(
          new Page(title, headerBlocks, sections, listCharts(), true, renderer::awaitImageUrl),
          data);
    }
  }

  /** Writes index.html, and its script, style sheet and data into assets/. */
  public void writeFiles(ReportOutput files) {
    boolean hasImages =
        listChartGrids().stream()
            .allMatch(grid -> grid.chartWriter().describeRenderFailure() == null);
    Page page =
        new Page(
            title,
            headerBlocks,
            sections,
            listCharts(),
            false,
            chart -> hasImages ? "charts/" + chart.name() + ".png" : null);
    files.writeText("index.html", TextContent.of(page.renderMarkup()));
    files.writeText("assets/page.css", TextContent.of(PageAssets.STYLE_SHEET));
    files.writeText("assets/page.js", TextContent.of(PageAssets.SCRIPT));
    files.writeText("assets/data.js", data.renderScript(page));
    data.getPartsByName()
        .forEach(
            (name, fields) ->
                files.writeText(
                    "assets/" + name + ".js",
                    out -> {
                      out.write("receiveDataPart(\"" + name + "\", ");
                      JsonOutput.renderScriptSafeLine(fields).writeTo(out);
                      out.write(");\n");
                    }));
  }

  private List<PageBlock.ChartGrid> listChartGrids() {
    return Stream.concat(
            headerBlocks.stream(), sections.stream().flatMap(section -> section.blocks().stream()))
        .filter(PageBlock.ChartGrid.class::isInstance)
        .map(PageBlock.ChartGrid.class::cast)
        .toList();
  }

  private void writeCheckRows(Table table, List<List<Cell>> rows, @Nullable String summary) {
    if (!rows.isEmpty()) {
      blocks.add(
          new PageBlock.DataTable(
              createTableId(), new Table(table.headings(), rows, 0), summary, false));
    }
  }

  private void writeTableNotes(Table table) {
    writeNote(
        table.omittedRowCount() > 0
            ? "… and "
                + NumberFormatter.formatInteger(table.omittedRowCount())
                + " more in the CSV and JSON formats."
            : "");
    writeNote(table.formatLegend());
  }

  /**
   * Derives the ID from the section, because the URL stores the filter and sort order by table ID.
   */
  private String createTableId() {
    return createElementId(
        (sections.isEmpty() ? "summary" : sections.get(sections.size() - 1).id()) + "-table");
  }

  private String createElementId(String text) {
    String baseId = text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    String id = baseId;
    for (int suffixNumber = 2; !elementIds.add(id); suffixNumber++) {
      id = baseId + "-" + suffixNumber;
    }
    return id;
  }

  private static Table copyWithRowLinks(Table table, List<String> rowLinks) {
    List<List<Cell>> rows = new ArrayList<>();
    for (List<Cell> row : table.rows()) {
      String link = rowLinks.isEmpty() ? "" : rowLinks.get(rows.size());
      List<Cell> cells = new ArrayList<>(row);
      if (!link.isEmpty()) {
        cells.set(0, row.get(0).withLink(link));
      }
      rows.add(cells);
    }
    return new Table(table.headings(), rows, table.omittedRowCount());
  }
}
