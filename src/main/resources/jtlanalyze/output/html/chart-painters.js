// Paints the elements that uPlot does not support: cells, findings, markers and the thread overlay. Units are CSS pixels.

function runPainter(painter, context, scene) {
  context.save();
  context.scale(uPlot.pxRatio, uPlot.pxRatio);
  Object.assign(context, { font: `12px ${FONT_FAMILY}`, lineWidth: 1, textAlign: "left", textBaseline: "middle" });
  context.setLineDash([]);
  painter(context, scene);
  context.restore();
}

function clipToPlotArea(context, { left, top, width, height }) {
  context.clip(new Path2D(`M${left} ${top}h${width}v${height}h${-width}z`));
}

function paintCells(context, { model, series, geometry, theme }) {
  if (!model.isHeatMap && model.style !== "COLUMNS") return;
  const { convertToX, convertToY, heights } = geometry;
  const halfWidth = model.cellWidth * (model.isHeatMap || model.time ? 0.5 : 0.45);
  clipToPlotArea(context, geometry);
  series.forEach((item, seriesIndex) => {
    for (let i = geometry.firstIndex; i <= geometry.lastIndex; i++) {
      if (!item.y[i]) continue;
      const bounds = model.isHeatMap ? [seriesIndex + 1, seriesIndex] : [heights[seriesIndex][i], heights[seriesIndex][i] - item.y[i]];
      const [top, bottom] = bounds.map(convertToY).map(Math.round);
      const [left, right] = [model.positions[i] - halfWidth, model.positions[i] + halfWidth].map(convertToX).map(Math.round);
      context.fillStyle = theme.getColor(model.isHeatMap ? (model.colorRanges.find((range) => item.y[i] < range.maxCountExclusive) ?? model.colorRanges.at(-1)) : item);
      context.fillRect(left, top, Math.max(1, right - left), bottom - top);
    }
  });
}

/** Paints each finding as a number at its start, above a bar for its time range. */
function paintFindings(context, { findings, geometry, theme }) {
  const { top, height } = geometry;
  const radius = FINDING_BADGE_SIZE_PX / 2;
  let badgeX = -Infinity;
  Object.assign(context, { strokeStyle: theme.finding, font: `bold 11px ${FONT_FAMILY}`, textAlign: "center" });
  context.setLineDash([2, 3]);
  for (const { number, start, end, lane } of findings) {
    const [left, right] = [start, end].map(geometry.convertToX).map(Math.round);
    badgeX = Math.max(left, badgeX + FINDING_BADGE_SIZE_PX + 1);
    context.fillStyle = theme.finding;
    context.globalAlpha = 0.6;
    context.fillRect(left, top - (lane + 1) * FINDING_LANE_HEIGHT_PX, Math.max(2, right - left), 2);
    context.stroke(new Path2D(`M${left + 0.5} ${radius}V${top + height}`));
    // Filling a long range would reduce the contrast of most of the chart.
    context.globalAlpha = right - left < geometry.width / 8 ? 0.12 : 0;
    context.fillRect(left, top, right - left, height);
    context.globalAlpha = 1;
    context.beginPath();
    context.arc(badgeX, radius + 1, radius, 0, 2 * Math.PI);
    context.fill();
    context.fillStyle = theme.card;
    context.fillText(number, badgeX, radius + 1.5);
  }
}

/** Paints the thread count as a dashed line, with its own axis on the right. */
function paintThreads(context, { threads, geometry, theme }) {
  if (!threads) return;
  const { left, top, width, height } = geometry;
  const counts = threads.series[0].y;
  const maxCount = counts.reduce((max, count) => Math.max(max, count), 1) * 1.05;
  const convertToY = (count) => top + height * (1 - count / maxCount);
  context.fillStyle = context.strokeStyle = theme["secondary-text"];
  computeLinearTicks(0, maxCount, height / 32, true).forEach((tick) => context.fillText(tick.text, left + width + 6, convertToY(tick.position)));
  context.font = `11px ${FONT_FAMILY}`;
  context.fillText("Threads", left + width + 4, top - 12, 44);
  clipToPlotArea(context, geometry);
  context.beginPath();
  let isRunStart = true;
  counts.forEach((count, i) => {
    isRunStart ||= threads.runStartIndexes.has(i);
    if (!isPoint(count)) return;
    context[isRunStart ? "moveTo" : "lineTo"](geometry.convertToX(threads.positions[i]), convertToY(count));
    isRunStart = false;
  });
  context.lineWidth = 2;
  context.setLineDash([3, 3]);
  context.stroke();
}

/** Paints `text` with a halo of the background color, so that it is legible above the series. */
function paintLabel(context, text, x, y, theme) {
  context.setLineDash([]);
  Object.assign(context, { strokeStyle: theme.card, lineWidth: 4, lineJoin: "round" });
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

function paintMarkers(context, { model, geometry, theme }) {
  const { left, top, width, height } = geometry;
  for (const marker of model.markers) {
    const x = geometry.convertToX(model.time ? model.timeline.convertToPosition(marker.position) : marker.position);
    if (x < left || x > left + width) continue;
    const isLabelOnLeft = x > left + width / 2;
    context.strokeStyle = context.fillStyle = theme.getColor(marker);
    Object.assign(context, { lineWidth: 1, textAlign: isLabelOnLeft ? "right" : "left" });
    context.setLineDash(DASH_PATTERNS[0]);
    context.stroke(new Path2D(`M${x} ${top}v${height}`));
    const availableWidth = isLabelOnLeft ? x - left : left + width - x;
    const lines = context.measureText(marker.text).width < availableWidth ? [marker.text] : marker.text.split(/(?<=[:,]) /);
    lines.reverse().forEach((line, i) => paintLabel(context, line, x + (isLabelOnLeft ? -6 : 6), top + height - 12 - 15 * i, theme));
  }
}

/** Paints a triangle for each point above the y range, and labels the highest. */
function paintClippedPoints(context, { model, series, geometry, theme }) {
  const { clippedMax, range } = geometry.yScale;
  if (!clippedMax) return;
  let labelX;
  for (const item of series) {
    context.fillStyle = theme.getColor(item);
    item.y.forEach((y, i) => {
      if (!(y > range[1])) return;
      const x = geometry.convertToX(model.positions[i]);
      context.fill(new Path2D(`M${x} ${geometry.top}l5 9h-10z`));
      if (y === clippedMax) labelX = x;
    });
  }
  const isLabelOnLeft = labelX > geometry.left + geometry.width / 2;
  Object.assign(context, { fillStyle: theme.text, textAlign: isLabelOnLeft ? "right" : "left" });
  paintLabel(context, `clipped: ${formatWithUnit(clippedMax, model.yUnit)}`, labelX + (isLabelOnLeft ? -10 : 10), geometry.top + 8, theme);
}
