@import jtlanalyze.output.html.Page
@import jtlanalyze.output.html.PageBlock
@import static jtlanalyze.output.html.PageBlock.DataTable.VISIBLE_ROW_COUNT
@import static jtlanalyze.text.NumberFormatter.formatCount
@param Page page
@param PageBlock.DataTable rows
!{int size = rows.table().rows().size();}
<div class="${rows.isTree() ? "rows tree" : "rows"}" id="${rows.id()}">
@template.table(page = page, rows = rows, from = 0, to = Math.min(size, VISIBLE_ROW_COUNT))
@if(size > VISIBLE_ROW_COUNT)
  <details><summary>${formatCount(size - VISIBLE_ROW_COUNT, "more row")}</summary>
  @template.table(page = page, rows = rows, from = VISIBLE_ROW_COUNT, to = size)
  </details>
@endif
</div>
