// The cursor of a chart, and the readout of the values under it.

/** A chart that only follows another chart's cursor shows at most this many values. */
const MAX_FOLLOWER_VALUE_COUNT = 3;
/** The maximum number of findings in a readout, latest start first. */
const MAX_FINDING_COUNT = 2;

function createSwatch(series, theme) {
  const swatch = createElement("i", { className: series.dashStyle ? "swatch dashed" : "swatch" });
  swatch.style.color = theme.getColor(series);
  let offsetPx = 0;
  const stops = getDashPattern(series).map((length, i) => `${i % 2 ? "transparent" : "currentcolor"} 0 ${(offsetPx += length)}px`);
  if (stops.length) swatch.style.background = `repeating-linear-gradient(to right, ${stops})`;
  return swatch;
}

function positionElement(element, bounds) {
  Object.entries(bounds).forEach(([name, pixels]) => (element.style[name] = `${pixels}px`));
  return element;
}

/** Returns the index of the series at `y`: the cell that contains it, or the nearest point. */
function findSeriesIndex({ model, series }, geometry, index, y) {
  const getTop = (seriesIndex) => geometry.convertToY(model.isHeatMap ? seriesIndex + 1 : geometry.heights[seriesIndex][index]);
  const candidates = [...series.keys()].filter((seriesIndex) => model.isHeatMap || isPoint(series[seriesIndex].y[index]));
  if (model.isHeatMap || model.isStacked) return candidates.find((seriesIndex) => getTop(seriesIndex) <= y) ?? (model.isHeatMap ? series.length - 1 : null);
  return candidates.sort((a, b) => Math.abs(getTop(a) - y) - Math.abs(getTop(b) - y))[0] ?? null;
}

/** Returns the rows of the readout at `index`, as { name, text, series, isSelected }. */
function listReadoutRows({ model, series, threads }, { index, seriesIndex }, isFollower) {
  const sumValues = () => series.reduce((sum, item) => sum + (item.y[index] || 0), 0);
  if (model.isHeatMap) {
    const band = series[seriesIndex];
    return [{ name: band?.name ?? "All", text: formatWithUnit(band ? band.y[index] || 0 : sumValues(), "requests") }];
  }
  const rows = series
    .map((item, i) => ({ name: item.name, value: item.y[index], series: item, isSelected: i === seriesIndex }))
    .filter(({ value }) => isPoint(value) && (value || !model.isStacked))
    .sort((a, b) => b.value - a.value)
    .slice(0, isFollower ? MAX_FOLLOWER_VALUE_COUNT : Infinity);
  if (model.isStacked && rows.length !== 1) rows.push({ name: "Total", value: sumValues() });
  rows.forEach((row) => (row.text = formatWithUnit(row.value, model.yUnit)));
  const threadCount = threads?.series[0].y[threads.findNearestIndex(model.positions[index])];
  if (isPoint(threadCount)) rows.push({ name: "Threads", text: formatNumber(threadCount) });
  return rows.length ? rows : [{ name: "No samples", text: "" }];
}

/** Returns the name and link of the point at `cursor`; both are undefined if it has none. */
function getPointLabel({ series }, { index, seriesIndex }) {
  const item = series[seriesIndex]?.pointNames?.[index] ? series[seriesIndex] : series.find(({ pointNames }) => pointNames?.[index]);
  return { name: item?.pointNames[index], link: item?.pointLinks[index] ?? undefined };
}

function createReadout(scene, cursor, theme, isFollower) {
  const { model } = scene;
  const pointLabel = getPointLabel(scene, cursor);
  const readout = createElement("div", { className: isFollower ? "readout follower" : "readout" }, createElement("b", {}, model.formatX(cursor.index)));
  if (pointLabel.name && pointLabel.name !== model.formatX(cursor.index)) readout.append(createElement("b", {}, pointLabel.name));
  for (const { name, text, series, isSelected } of listReadoutRows(scene, cursor, isFollower)) {
    const nameElement = createElement("span", {}, series ? createSwatch(series, theme) : "", name);
    readout.append(createElement("div", { className: isSelected ? "selected" : "" }, nameElement, " ", createElement("data", {}, text)));
  }
  const position = model.positions[cursor.index];
  const findings = isFollower ? [] : scene.findings.filter(({ start, end }) => position >= start && position <= end).sort((a, b) => b.start - a.start).slice(0, MAX_FINDING_COUNT);
  readout.append(...findings.map(({ number, text }) => createElement("small", {}, `${number}. ${text}`)));
  if (pointLabel.link) readout.append(createElement("small", {}, "Click or press Enter to open"));
  return readout;
}

/** Returns the elements that mark `cursor` in the plot area: a cell, or a line with dots. */
function createCursorMarks({ model, series }, geometry, { index, seriesIndex }, theme) {
  const { convertToX, convertToY, top, height } = geometry;
  const x = convertToX(model.positions[index]);
  if (model.isHeatMap || model.style === "COLUMNS") {
    const width = Math.max(3, convertToX(model.positions[index] + model.cellWidth) - x);
    const [cellTop, cellBottom] = model.isHeatMap && seriesIndex != null ? [seriesIndex + 1, seriesIndex].map(convertToY) : [top, top + height];
    return [positionElement(createElement("div", { className: "cursor-cell" }), { left: x - width / 2, top: cellTop, width, height: cellBottom - cellTop })];
  }
  const dots = series.flatMap((item, i) => {
    if (!isPoint(item.y[index])) return [];
    const dot = positionElement(createElement("div", { className: "cursor-dot" }), { left: x, top: convertToY(geometry.heights[i][index]) });
    dot.style.background = theme.getColor(item);
    return [dot];
  });
  return [positionElement(createElement("div", { className: "cursor-line" }), { left: x, top, height }), ...dots];
}

/** Replaces the content of `layer` with the marks and the readout of `cursor`. */
function renderCursor(layer, scene, geometry, cursor, isFollower) {
  const theme = readTheme(layer);
  const readout = createReadout(scene, cursor, theme, isFollower);
  layer.replaceChildren(...createCursorMarks(scene, geometry, cursor, theme), readout);
  const x = geometry.convertToX(scene.model.positions[cursor.index]);
  const left = x > layer.clientWidth / 2 ? x - 14 - readout.offsetWidth : x + 14;
  positionElement(readout, { left: clamp(left, 0, layer.clientWidth - readout.offsetWidth), top: geometry.top });
  return readout;
}
