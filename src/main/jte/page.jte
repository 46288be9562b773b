@import jtlanalyze.output.html.Page
@import static jtlanalyze.text.TextSanitizer.sanitizeDocumentLine
@param Page page
!{var sections = page.listVisibleSections();}
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${sanitizeDocumentLine(page.title())} · jtl-analyze</title>
@if(page.isSelfContained())
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
@else
  <link rel="stylesheet" href="assets/page.css">
  <script defer src="assets/data.js"></script>
  <script defer src="assets/page.js"></script>
@endif
</head>
<body>
<nav aria-label="Sections"><div>
<a href="#summary">Summary</a>
@for(var section : sections)
  <a href="#${section.id()}">${sanitizeDocumentLine(section.heading())}</a>
@endfor
</div></nav>
<main id="summary">
@for(var block : page.headerBlocks())
  @template.block(page = page, block = block)
@endfor
@for(var section : sections)
  <section id="${section.id()}">
  <h2>${sanitizeDocumentLine(section.heading())} <small>${sanitizeDocumentLine(section.subtitle())}</small></h2>
  @for(var block : section.blocks())
    @template.block(page = page, block = block)
  @endfor
  </section>
@endfor
</main>
</body>
</html>
