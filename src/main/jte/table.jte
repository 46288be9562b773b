@import jtlanalyze.output.html.Page
@import jtlanalyze.output.html.PageBlock
@import static jtlanalyze.output.html.CellAttributes.formatCssClasses
@import static jtlanalyze.output.html.CellAttributes.formatSortValue
@import static jtlanalyze.text.TextSanitizer.sanitizeDocumentLine
@import static jtlanalyze.text.TextSanitizer.sanitizeDocumentText
@param Page page
@param PageBlock.DataTable rows
@param int from
@param int to
!{var headings = rows.table().headings();}
<div class="scroll" tabindex="0"><table>
<thead><tr>@for(var heading : headings)<th scope="col" class="${heading.numeric() ? null : "text-cell"}">@if(heading.text().isEmpty())<span class="visually-hidden">Name</span>@endif${sanitizeDocumentLine(heading.text())}</th>@endfor</tr></thead>
<tbody>
@for(int row = from; row < to; row++)
  !{var cells = rows.table().rows().get(row);}
  <tr>@for(int i = 0; i < cells.size(); i++)!{var cell = cells.get(i); var link = page.resolveLink(cell.link());}<td class="${formatCssClasses(cell, headings.get(i).numeric())}" data-sort="${formatSortValue(cell)}">@if(link != null)<a href="${link}">${sanitizeDocumentText(cell.text())}</a>@else${sanitizeDocumentText(cell.text())}@endif@if(cell.marker() != null)${cell.marker().getSeparator()}<mark>${cell.marker().getSymbol()}</mark>@endif</td>@endfor</tr>
@endfor
</tbody>
</table></div>
