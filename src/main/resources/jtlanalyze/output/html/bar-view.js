// A chart of horizontal bars. It is HTML, so that long names wrap and every value is text.

class BarView {
  hiddenSeriesIndexes = new Set();
  tools = [];

  constructor(chart) {
    this.model = { ...chart, series: chart.series.filter(hasPoints) };
    this.surface = createElement("ul", { className: "bars" });
    this.legend = createElement("div", { className: "legend" });
    this.renderLegend();
  }

  renderLegend() {
    this.legend.replaceChildren(...createLegendButtons(this.model.series, this.hiddenSeriesIndexes, readTheme(document.body), () => this.renderBars()));
    this.renderBars();
  }

  /** Returns the visible bars. `extent` and `interval` are [start, end] as fractions of the width. */
  listBars() {
    const { x, xTexts, xUnit, yUnit } = this.model;
    const isStacked = this.model.style === "STACKED_BARS";
    const bars = x.flatMap((value, i) =>
      this.listLegendItems().filter((series) => isPoint(series.y[i])).map((series, rowIndex, visibleSeries) => ({
        series,
        // A stacked bar has a row for each segment, so that every value is text.
        start: isStacked ? visibleSeries.slice(0, rowIndex).reduce((sum, other) => sum + other.y[i], 0) : 0,
        name: isStacked && rowIndex > 0 ? "" : (xTexts?.[i] ?? formatWithUnit(value, xUnit)),
        link: series.pointLinks?.[i],
        value: series.y[i],
        bounds: [series.lowerBounds?.[i], series.upperBounds?.[i]].filter(isPoint),
      })),
    );
    const values = [0, ...bars.flatMap((bar) => [bar.start + bar.value, ...bar.bounds])];
    const [min, max] = [Math.min(...values), Math.max(...values)];
    const convertToFraction = (value) => (value - min) / (max - min || 1);
    return bars.map((bar) => ({
      ...bar,
      text: formatWithUnit(bar.value, yUnit),
      intervalText: bar.bounds.length === 2 ? `(${bar.bounds.map(formatNumber).join(" to ")})` : "",
      origin: convertToFraction(0),
      extent: [bar.start + Math.min(0, bar.value), bar.start + Math.max(0, bar.value)].map(convertToFraction),
      interval: bar.bounds.length === 2 ? bar.bounds.map(convertToFraction) : null,
    }));
  }

  renderBars() {
    const theme = readTheme(document.body);
    const createSpan = (className, [start, end], color) => {
      const span = createElement("i", { className });
      Object.assign(span.style, { left: `${start * 100}%`, width: `${(end - start) * 100}%`, color });
      return span;
    };
    this.surface.replaceChildren(...this.listBars().map((bar) => {
      const track = createElement("div", { className: "track" }, createSpan("bar", bar.extent, theme.getColor(bar.series)), createSpan("origin", [bar.origin, bar.origin]));
      if (bar.interval) track.append(createSpan("interval", bar.interval));
      const value = createElement("data", { title: bar.series.name }, bar.text, " ", createElement("small", {}, bar.intervalText));
      return createElement("li", {}, createElement(bar.link ? "a" : "span", bar.link ? { href: bar.link } : {}, bar.name), track, value);
    }));
  }

  async drawForExport(container, width) {
    const [rowHeight, trackLeft, trackWidth] = [26, 300, width - 540];
    const theme = readTheme(container);
    const bars = this.listBars();
    const context = createCanvasContext(width, bars.length * rowHeight + 10);
    const fillRange = ([start, end], y, height) => context.fillRect(trackLeft + start * trackWidth, y - height / 2, Math.max(1, (end - start) * trackWidth), height);
    bars.forEach((bar, i) => {
      const y = (i + 0.5) * rowHeight;
      context.fillStyle = bar.series.color;
      fillRange(bar.extent, y, 16);
      context.fillStyle = theme.text;
      fillRange([bar.origin, bar.origin], y, rowHeight);
      if (bar.interval) fillRange(bar.interval, y, 1);
      context.fillText(bar.name, 16, y, trackLeft - 28);
      context.fillText(`${bar.text} ${bar.intervalText}`, trackLeft + trackWidth + 12, y);
    });
    return context.canvas;
  }

  listLegendItems() {
    return this.model.series.filter((series, i) => !this.hiddenSeriesIndexes.has(i));
  }

  getExportedModel() {
    return this.model;
  }
}
