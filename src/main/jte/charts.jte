@import jtlanalyze.output.html.Page
@import jtlanalyze.output.html.PageBlock
@import static jtlanalyze.text.TextSanitizer.sanitizeDocumentLine
@param Page page
@param PageBlock.ChartGrid block
!{var imageSize = block.chartWriter().getImageSize();}
<div class="charts">
@for(var chart : block.charts())
  !{String imageUrl = page.imageUrlResolver().apply(chart);}
  <figure id="${chart.name()}">
  <header><h3>${sanitizeDocumentLine(chart.title())}</h3><p class="note">${sanitizeDocumentLine(String.join(" ", chart.plot().notes()))}</p></header>
  @if(imageUrl != null)
    <%-- Jenkins' sandbox blocks downloads, so the image also has a plain link. --%>
    <a class="image" href="${page.resolveLink(imageUrl)}"><img loading="lazy" width="${imageSize.width()}" height="${imageSize.height()}" alt="${sanitizeDocumentLine(chart.title())}" src="${imageUrl}"></a>
  @endif
  <figcaption>${sanitizeDocumentLine(chart.description())}
  @if(!page.isSelfContained())
    <span class="files">@if(imageUrl != null)<a href="${imageUrl}" download>PNG</a> @endif<a href="data/${chart.name()}.csv" download>CSV</a></span>
  @endif
  </figcaption>
  </figure>
@endfor
</div>
