@import jtlanalyze.output.html.Page
@import jtlanalyze.output.html.PageBlock
@import static jtlanalyze.text.TextSanitizer.sanitizeDocumentLine
@param Page page
@param PageBlock block
@if(block instanceof PageBlock.Title title)
  <h1>${sanitizeDocumentLine(title.text())}</h1>
  <p class="facts">${sanitizeDocumentLine(String.join(" · ", title.metadata()))}</p>
@elseif(block instanceof PageBlock.Banner banner)
  <p class="verdict ${banner.cssClass()}">${sanitizeDocumentLine(banner.headline())}</p>
@elseif(block instanceof PageBlock.Note note)
  <p class="note">${sanitizeDocumentLine(note.text())}</p>
@elseif(block instanceof PageBlock.BulletList bullets)
  <ul>
  @for(String item : bullets.items())
    <li>${sanitizeDocumentLine(item)}</li>
  @endfor
  </ul>
@elseif(block instanceof PageBlock.FindingList findings)
  <ol class="findings">
  @for(var item : findings.items())
    !{var range = item.timeRange(); var chart = page.findChart(item);}
    <li data-start="${range == null ? null : Long.toString(range.startMs())}" data-end="${range == null ? null : Long.toString(range.endMs())}"><span>${sanitizeDocumentLine(item.text())}</span>@if(chart != null) <a href="#${chart.name()}" title="${sanitizeDocumentLine(chart.title())}">Show chart</a>@endif</li>
  @endfor
  </ol>
@elseif(block instanceof PageBlock.MetricTiles tiles)
  <dl class="tiles">
  @for(var tile : tiles.valuesByCaption().entrySet())
    <div><dt>${sanitizeDocumentLine(tile.getKey())}</dt><dd>${sanitizeDocumentLine(tile.getValue())}</dd></div>
  @endfor
  </dl>
@elseif(block instanceof PageBlock.Links links && page.isVisible(block))
  <p class="links">
  @for(var link : links.urlsByText().entrySet())
    <a href="${page.resolveLink(link.getValue())}">${sanitizeDocumentLine(link.getKey())}</a>
  @endfor
  </p>
@elseif(block instanceof PageBlock.DataTable table && table.summary() != null)
  <details><summary>${table.summary()}</summary>
  @template.rows(page = page, rows = table)
  </details>
@elseif(block instanceof PageBlock.DataTable table)
  @template.rows(page = page, rows = table)
@elseif(block instanceof PageBlock.ChartGrid charts)
  @template.charts(page = page, block = charts)
@endif
