// Converts the JSON of a chart to positions on its x-axis, and provides lookups of its points.

const STACKED_STYLES = ["STACKED_AREAS", "COLUMNS"];
const numberFormat = new Intl.NumberFormat("en", { maximumFractionDigits: 6 });

function formatNumber(value) {
  return numberFormat.format(value);
}

function formatWithUnit(value, unit) {
  return `${formatNumber(value)}${unit && unit !== "%" ? " " : ""}${unit}`;
}

/** A y is null for a gap in the line, and false for an x that the series lacks and the line crosses. */
function isPoint(y) {
  return typeof y === "number";
}

function hasPoints(series) {
  return series.y.some(isPoint);
}

class ChartModel {
  /** The indexes of the points that start a run other than the first. */
  runStartIndexes = new Set();

  constructor(chart, timeline) {
    Object.assign(this, chart, { timeline });
    this.isHeatMap = chart.style === "HEAT_MAP";
    this.isStacked = STACKED_STYLES.includes(chart.style);
    this.series = this.isHeatMap ? chart.series : chart.series.filter(hasPoints);
    if (chart.time) this.computeTimePositions(chart.time);
    else this.computeValuePositions();
  }

  /** A point is at the center of its bucket, so that buckets of different widths align. */
  computeTimePositions({ runs, widthMs }) {
    this.x = [];
    for (const [startMs, count] of runs) {
      if (this.x.length) this.runStartIndexes.add(this.x.length);
      for (let i = 0; i < count; i++) this.x.push(startMs + i * widthMs);
    }
    this.cellWidth = widthMs;
    this.positions = this.x.map((startMs) => this.timeline.convertToPosition(startMs + widthMs / 2));
    this.fullRange = [0, this.timeline.length];
  }

  computeValuePositions() {
    this.positions ??= this.x;
    const spacings = this.positions.slice(1).map((position, i) => position - this.positions[i]);
    this.cellWidth = spacings.length ? spacings.reduce((a, b) => Math.min(a, b)) : 1;
    this.hasBins = this.style === "COLUMNS" && !this.ticks;
    if (this.hasBins) this.positions = this.positions.map((position) => position + this.cellWidth / 2);
    const occupiedPositions = this.positions.filter((position, i) => this.series.some((series) => isPoint(series.y[i])));
    const [first, last] = [occupiedPositions[0], occupiedPositions.at(-1)];
    const margin = this.style === "COLUMNS" || this.isHeatMap ? this.cellWidth / 2 : (last - first) * (this.ticks ? 0.06 : 0.02) || 1;
    this.fullRange = [this.style === "POINTS" && first > 0 && !this.ticks ? 0 : first - margin, last + margin];
  }

  /** Returns the index of the point nearest to `position`, which for cells is the one that contains it. */
  findNearestIndex(position) {
    let [low, high] = [0, this.positions.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (position < (this.positions[middle] + this.positions[middle + 1]) / 2) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  formatX(index) {
    const x = this.x[index];
    if (this.time) return this.cellWidth === 1000 ? this.timeline.formatTime(x) : this.timeline.formatRange(x, x + this.cellWidth, this.cellWidth % 1000 > 0);
    if (this.xTexts) return this.xTexts[index];
    const binEnd = x + this.cellWidth - (this.hasIntegerX ? 1 : 0);
    return this.hasBins && binEnd > x ? `${formatNumber(x)} to ${formatWithUnit(binEnd, this.xUnit)}` : formatWithUnit(x, this.xUnit);
  }

  /** Returns the ticks from `min` to `max` whose labels do not overlap. */
  computeTicks(min, max, widthPx) {
    if (this.time) return this.timeline.computeTicks(min, max, widthPx);
    if (!this.ticks) return computeLinearTicks(min, max, widthPx / 70, this.hasIntegerX);
    const isVisible = (tick) => tick.position >= min && tick.position <= max;
    const axisTicks = this.ticks.filter(isVisible);
    const ticks = axisTicks.length >= 3 ? axisTicks : this.positions.map((position, i) => ({ position, text: this.xTexts[i] })).filter(isVisible);
    const maxLength = Math.max(1, ...ticks.slice(0, 50).map((tick) => tick.text.length));
    const minSpacing = ((max - min) * (maxLength * 7 + 14)) / widthPx;
    // Selects from right to left, so that a percentile axis retains 90, 99, 99.9 and 99.99.
    return ticks.reduceRight((selected, tick) => (selected.length && selected[0].position - tick.position < minSpacing ? selected : [tick, ...selected]), []);
  }
}

function formatTickLabel(value) {
  return Math.abs(value) >= 1e5 ? value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 4 }) : formatNumber(value);
}

function computeLinearTicks(min, max, maxTickCount, isInteger) {
  const minStep = Math.max(isInteger ? 1 : 1e-6, (max - min) / Math.max(2, maxTickCount));
  const step = [1, 2, 5, 10].map((factor) => factor * 10 ** Math.floor(Math.log10(minStep))).find((candidate) => candidate >= minStep);
  const ticks = [];
  for (let i = Math.ceil(min / step) + 0; i * step <= max; i++) ticks.push({ position: i * step, text: formatTickLabel(i * step) });
  return ticks;
}

/** Returns the ticks between the base-10 logarithms `min` and `max`. */
function computeLogTicks(min, max) {
  const factors = max - min <= 3 ? [1, 2, 5] : [1];
  const ticks = [];
  for (let exponent = Math.floor(min); exponent <= max; exponent++) {
    ticks.push(...factors.map((factor) => ({ position: exponent + Math.log10(factor), text: formatTickLabel(factor * 10 ** exponent) })));
  }
  return ticks.filter((tick) => tick.position >= min && tick.position <= max);
}
