// Generates the PNG and CSV downloads of a chart.

const EXPORT_WIDTH_PX = 1000;

function downloadBlob(blob, fileName) {
  const href = URL.createObjectURL(blob);
  createElement("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Quotes `text`, and prevents a spreadsheet from evaluating it as a formula. */
function escapeCsvText(text) {
  const value = /^[=+\-@\t\r]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value;
}

function downloadCsv(view) {
  const model = view.getExportedModel();
  const rows = model.series.flatMap((series) => series.y.flatMap((y, i) => (isPoint(y) ? [`${escapeCsvText(series.id)},${model.x[i]},${y}\n`] : [])));
  downloadBlob(new Blob(["series,x,y\n", ...rows], { type: "text/csv" }), `${model.name}.csv`);
}

/** Returns the context of a white canvas whose size and coordinates are in CSS pixels. */
function createCanvasContext(width, height) {
  const context = createElement("canvas", { width: width * uPlot.pxRatio, height: height * uPlot.pxRatio }).getContext("2d");
  context.scale(uPlot.pxRatio, uPlot.pxRatio);
  Object.assign(context, { fillStyle: "#fff", font: `13px ${FONT_FAMILY}`, textBaseline: "middle" });
  context.fillRect(0, 0, width, height);
  return context;
}

/** Returns the named `items` with the `left` and `lineIndex` at which they fit in the image. */
function layOutLegend(items) {
  const context = createCanvasContext(1, 1);
  let [nextLeft, lineIndex] = [16, 0];
  return items.filter((item) => item.name).map((item) => {
    const width = context.measureText(item.name).width + 36;
    if (nextLeft > 16 && nextLeft + width > EXPORT_WIDTH_PX) [nextLeft, lineIndex] = [16, lineIndex + 1];
    nextLeft += width;
    return { ...item, left: nextLeft - width, lineIndex };
  });
}

/** Downloads the chart with its current zoom, scale and series, in the light theme. */
async function downloadPng(view) {
  const container = document.body.appendChild(createElement("div", { className: "light-theme", hidden: true }));
  const theme = readTheme(container);
  const plotCanvas = await view.drawForExport(container, EXPORT_WIDTH_PX);
  container.remove();
  const legendItems = layOutLegend(view.listLegendItems());
  const [plotTop, plotHeight] = [62, plotCanvas.height / uPlot.pxRatio];
  const context = createCanvasContext(EXPORT_WIDTH_PX, plotTop + plotHeight + 38 + 20 * (legendItems.at(-1)?.lineIndex ?? 0));
  context.drawImage(plotCanvas, 0, plotTop, EXPORT_WIDTH_PX, plotHeight);
  for (const item of legendItems) {
    const y = plotTop + plotHeight + 16 + 20 * item.lineIndex;
    Object.assign(context, { strokeStyle: item.color, lineWidth: item.dashStyle ? 3 : 10, fillStyle: theme.text });
    context.setLineDash(getDashPattern(item));
    context.stroke(new Path2D(`M${item.left} ${y}h14`));
    context.fillText(item.name, item.left + 19, y);
  }
  context.fillStyle = theme["secondary-text"];
  context.fillText(view.model.note, 16, 46, EXPORT_WIDTH_PX - 32);
  Object.assign(context, { fillStyle: theme.text, font: `18px ${FONT_FAMILY}` });
  context.fillText(view.model.title, 16, 24, EXPORT_WIDTH_PX - 32);
  context.canvas.toBlob((blob) => downloadBlob(blob, `${view.model.name}.png`));
}
