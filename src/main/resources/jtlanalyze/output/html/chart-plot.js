// Draws a scene with uPlot. A scene is { model, series, xRange, isZoomed, isLogScale, threads, findings }.

const DASH_PATTERNS = [[7, 4], [2, 3], [9, 3, 2, 3], [14, 6], [2, 7]];
const FONT_FAMILY = "system-ui, sans-serif";
const MAX_POINTS_WITH_MARKERS = 30;
const FINDING_LANE_HEIGHT_PX = 4;
const FINDING_BADGE_SIZE_PX = 16;
const Y_AXIS_WIDTH_PX = 68;

function readTheme(element) {
  const style = getComputedStyle(element);
  const theme = Object.fromEntries(["text", "secondary-text", "grid", "card", "finding"].map((name) => [name, style.getPropertyValue(`--${name}-color`)]));
  return { ...theme, getColor: (item) => (style.colorScheme === "dark" ? item.darkColor : item.color) };
}

function getDashPattern(series) {
  return series.dashStyle ? DASH_PATTERNS[(series.dashStyle - 1) % DASH_PATTERNS.length] : [];
}

/** Returns for each series of `scene` the height of its points: the y value, or the sum if stacked. */
function computeHeights({ model, series }) {
  let sums = model.x.map(() => 0);
  return series.map(({ y }) => (model.isStacked ? (sums = sums.map((sum, i) => sum + (y[i] || 0))) : y));
}

/** Returns the y range, its ticks, and `convertValue`, which maps a value to a position in that range. */
function computeYScale(scene, heights, [firstIndex, lastIndex], heightPx) {
  const { model, isLogScale } = scene;
  if (model.isHeatMap) {
    const stride = Math.ceil((model.bands.length * 20) / heightPx);
    const ticks = model.bands.map((text, position) => ({ position, text })).filter((tick) => tick.position % stride === 0);
    return { range: [0, model.bands.length], ticks, convertValue: (value) => value };
  }
  const values = heights.flatMap((y) => y.slice(firstIndex, lastIndex + 1)).filter((y) => isPoint(y) && (y > 0 || !isLogScale));
  const [min, max] = values.length ? [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))] : [1, 1];
  if (isLogScale) {
    const range = [Math.log10(min) - 0.2, Math.log10(max) + 0.2];
    return { range, ticks: computeLogTicks(...range), convertValue: (value) => (value > 0 ? Math.log10(value) : null) };
  }
  const isClipped = !scene.isZoomed && isPoint(model.yLimit) && max > model.yLimit;
  const range = [Math.min(0, min * 1.05), isClipped ? model.yLimit : max > 0 ? max * 1.05 : 1];
  return { range, ticks: computeLinearTicks(...range, heightPx / 32, model.hasIntegerY), convertValue: (value) => value, clippedMax: isClipped ? max : null };
}

/** Returns uPlot's data for the points at `indexRange`, with a null point before each new run. */
function createPlotData(model, heights, [firstIndex, lastIndex], convertValue) {
  const data = [[], ...heights.map(() => [])];
  for (let i = firstIndex; i <= lastIndex; i++) {
    if (i > firstIndex && model.runStartIndexes.has(i)) data.forEach((column, c) => column.push(c ? null : (model.positions[i - 1] + model.positions[i]) / 2));
    data.forEach((column, c) => {
      const y = c ? heights[c - 1][i] : null;
      column.push(c === 0 ? model.positions[i] : isPoint(y) ? convertValue(y) : y === false ? undefined : null);
    });
  }
  return data;
}

/** Returns the indexes of points between two gaps, which need a marker as they have no line. */
function findIsolatedPoints(plot, seriesIndex) {
  const y = plot.data[seriesIndex];
  const indexes = [...y.keys()].filter((i) => y[i] !== undefined);
  return indexes.filter((i, n) => y[i] !== null && y[indexes[n - 1]] == null && y[indexes[n + 1]] == null);
}

function createSeriesOptions(model, series, theme, pointCount, yMin) {
  const color = theme.getColor(series);
  const hasAllMarkers = (pointCount <= MAX_POINTS_WITH_MARKERS && !series.dashStyle) || series.pointNames;
  if (model.style === "POINTS") return { paths: () => null, points: { show: true, size: 6, width: 0, fill: `${color}c8` } };
  if (model.style === "STACKED_AREAS") return { fill: color, fillTo: yMin, width: 0, points: { show: false } };
  return {
    stroke: color,
    width: pointCount > 300 ? 1.2 : 1.6,
    dash: getDashPattern(series).map((length) => length * uPlot.pxRatio),
    points: { show: true, size: 5, width: 0, fill: color, filter: hasAllMarkers ? null : findIsolatedPoints },
  };
}

function createAxisOptions(label, ticks, theme, size) {
  const font = `12px ${FONT_FAMILY}`;
  const splits = () => ticks.map((tick) => tick.position);
  const values = () => ticks.map((tick) => tick.text);
  return { label: label || undefined, font, labelFont: font, labelSize: 20, size, gap: 6, stroke: theme["secondary-text"], grid: { stroke: theme.grid, width: 1 }, ticks: { show: false }, splits, values };
}

/** Returns the findings within `xRange`, each with the first lane in which it overlaps no other. */
function assignFindingLanes({ findings, xRange: [min, max] }) {
  const laneEnds = [];
  const visibleFindings = findings.filter(({ start, end }) => end >= min && start <= max).sort((a, b) => a.start - b.start);
  return visibleFindings.map((finding) => {
    const [start, end] = [Math.max(min, finding.start), Math.min(max, finding.end)];
    // A range with the same end lies within the earlier one, so they can share a bar.
    const freeLane = laneEnds.findIndex((laneEnd) => laneEnd < start || laneEnd === end);
    const lane = freeLane < 0 ? laneEnds.length : freeLane;
    laneEnds[lane] = end;
    return { ...finding, start, end, lane };
  });
}

/** Draws `scene` in `container`, and returns the plot and its geometry in CSS pixels. */
function drawPlot(container, scene, width, height) {
  const { model, xRange } = scene;
  const theme = readTheme(container);
  const rightPadding = scene.threads ? 48 : 28;
  const areaWidth = width - Y_AXIS_WIDTH_PX - rightPadding;
  const findings = assignFindingLanes(scene);
  const top = Math.max(scene.threads ? 20 : 10, ...findings.map(({ lane }) => (lane + 1) * FINDING_LANE_HEIGHT_PX + FINDING_BADGE_SIZE_PX + 2));
  const areaHeight = height - top - 24 - (model.xTitle ? 20 : 0);
  const [firstIndex, lastIndex] = xRange.map((position) => model.findNearestIndex(position));
  const heights = computeHeights(scene);
  const yScale = computeYScale(scene, heights, [firstIndex, lastIndex], areaHeight);
  const geometry = {
    left: Y_AXIS_WIDTH_PX, top, width: areaWidth, height: areaHeight, heights, firstIndex, lastIndex, yScale,
    convertToX: (position) => Y_AXIS_WIDTH_PX + ((position - xRange[0]) / (xRange[1] - xRange[0])) * areaWidth,
    convertToPosition: (x) => xRange[0] + clamp((x - Y_AXIS_WIDTH_PX) / areaWidth, 0, 1) * (xRange[1] - xRange[0]),
    convertToY: (value) => top + areaHeight * (1 - clamp(((yScale.convertValue(value) ?? -Infinity) - yScale.range[0]) / (yScale.range[1] - yScale.range[0]), 0, 1)),
  };
  // Cells are painted by a hook, and stacked areas in descending order of height.
  const hasCells = model.isHeatMap || model.style === "COLUMNS";
  const orderForPainting = (items) => (hasCells ? [] : model.isStacked ? items.toReversed() : items);
  const indexRange = [Math.max(0, firstIndex - 1), Math.min(model.x.length - 1, lastIndex + 1)];
  const data = createPlotData(model, orderForPainting(heights), indexRange, yScale.convertValue);
  const seriesOptions = orderForPainting(scene.series).map((series) => createSeriesOptions(model, series, theme, data[0].length, yScale.range[0]));
  const createHook = (...painters) => [(plot) => painters.forEach((painter) => runPainter(painter, plot.ctx, { ...scene, findings, geometry, theme }))];
  const options = {
    width, height,
    padding: [top, rightPadding, 0, 0],
    cursor: { show: false },
    legend: { show: false },
    scales: { x: { time: false, range: () => xRange }, y: { range: () => yScale.range } },
    axes: [
      createAxisOptions(model.xTitle, model.computeTicks(...xRange, areaWidth), theme, 24),
      createAxisOptions(`${model.yTitle || " "}${scene.isLogScale ? ", log scale" : ""}`, yScale.ticks, theme, Y_AXIS_WIDTH_PX - 20),
    ],
    // uPlot draws the y-axis only if a series uses its scale.
    series: [{}, ...seriesOptions, { paths: () => null, points: { show: false } }],
    hooks: { draw: createHook(paintCells, paintFindings, paintThreads, paintMarkers, paintClippedPoints) },
  };
  return { plot: new uPlot(options, [...data, data[0].map(() => null)], container), geometry };
}
