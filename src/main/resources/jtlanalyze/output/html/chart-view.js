// An interactive chart. The URL stores its zoom and scale; time charts share their zoom and cursor.

const MIN_VISIBLE_POINT_COUNT = 3;
const MAX_VISIBLE_DETAIL_POINT_COUNT = 2000;
const chartViews = [];

/** Returns the zoom of `parameterName` as two numbers, or null if the URL has no valid one. */
function readZoom(parameterName) {
  const range = (urlState.parameters.get(parameterName) ?? "").split("_").map(parseFloat);
  return range.length === 2 && range.every(Number.isFinite) && range[0] < range[1] ? range : null;
}

/** Returns the models of the charts with finer buckets by name, or undefined until they are loaded. */
function getDetailModels(page) {
  page.detailPromise ??= loadDataPart("details").then(({ charts }) => {
    page.detailModels = new Map(charts.map((chart) => [chart.name, new ChartModel(chart, page.timeline)]));
    urlState.notifyListeners();
  });
  return page.detailModels;
}

class ChartView {
  hiddenSeriesIndexes = new Set();
  isVisible = false;
  cursor = null;

  /** `page` is the state that all charts share: { timeline, threads, findings }. */
  constructor(figureElement, chart, page) {
    Object.assign(this, { figureElement, page, model: new ChartModel(chart, page.timeline) });
    this.zoomParameter = chart.time ? "zoom" : `zoom.${chart.name}`;
    this.plotContainer = createElement("div", { className: "plot" });
    this.cursorLayer = createElement("div", { className: "cursor", ariaHidden: true });
    this.surface = createElement("div", { className: "surface", tabIndex: 0 }, this.plotContainer, this.cursorLayer);
    const attributes = { role: "application", "aria-roledescription": "chart", "aria-label": chart.title, "aria-describedby": "chart-help" };
    Object.entries(attributes).forEach(([name, value]) => this.surface.setAttribute(name, value));
    this.legend = createElement("div", { className: "legend" });
    this.renderLegend();
    this.tools = this.createTools();
    addPointerInput(this);
    addKeyboardInput(this);
    chartViews.push(this);
    urlState.listeners.add(() => this.refreshView());
    new ResizeObserver(() => this.refreshView()).observe(this.surface);
    new IntersectionObserver((entries) => {
      this.isVisible = entries.at(-1).isIntersecting;
      this.refreshView();
    }, { rootMargin: "400px" }).observe(this.surface);
  }

  createTools() {
    const createToggle = (text, parameterName) => {
      const button = createButton(text, () => urlState.applyChanges({ [parameterName]: urlState.parameters.has(parameterName) ? null : "1" }));
      button.dataset.parameter = parameterName;
      return button;
    };
    this.resetButton = createButton("Reset zoom", () => {
      this.surface.focus({ preventScroll: true });
      this.setZoom(null);
    }, { className: "reset" });
    this.toggles = [];
    if (this.model.time && this.page.threads) this.toggles.push(createToggle("Threads", "threads"));
    if (!this.model.isHeatMap) this.toggles.push(createToggle("Log", `log.${this.model.name}`));
    return [this.resetButton, ...this.toggles];
  }

  renderLegend() {
    const theme = readTheme(document.body);
    if (this.model.isHeatMap) {
      return this.legend.replaceChildren(...this.model.colorRanges.map((range) => createElement("span", {}, createSwatch(range, theme), range.name)));
    }
    this.legend.replaceChildren(...createLegendButtons(this.model.series, this.hiddenSeriesIndexes, theme, () => this.renderPlot()));
  }

  /** Returns `model`, or its variant with finer buckets if `xRange` is narrow enough. */
  selectModel(model, xRange, isZoomed) {
    const isNarrow = isZoomed && (xRange[1] - xRange[0]) / model.detailWidthMs <= MAX_VISIBLE_DETAIL_POINT_COUNT;
    return (isNarrow && getDetailModels(this.page)?.get(model.name)) || model;
  }

  createScene() {
    const { timeline, threads, findings } = this.page;
    const zoom = readZoom(this.zoomParameter)?.map((value) => (this.model.time ? timeline.convertToPosition(value) : value));
    const isZoomed = Boolean(zoom) && zoom[0] < zoom[1];
    const xRange = isZoomed ? zoom : this.model.fullRange;
    const model = this.selectModel(this.model, xRange, isZoomed);
    const visibleSeries = this.model.series.filter((series, i) => !this.hiddenSeriesIndexes.has(i));
    // The legend is that of the default buckets, so it determines the series and their styles.
    const findDetailSeries = (series) => ({ ...series, y: model.series.find(({ id }) => id === series.id)?.y ?? [] });
    return {
      model, xRange, isZoomed,
      series: model === this.model ? visibleSeries : visibleSeries.map(findDetailSeries),
      isLogScale: !model.isHeatMap && urlState.parameters.has(`log.${model.name}`),
      threads: model.time && threads && urlState.parameters.has("threads") ? this.selectModel(threads, xRange, isZoomed) : null,
      findings: model.time ? findings : [],
    };
  }

  /** Draws only a chart near the viewport; the others are drawn when they are scrolled to. */
  refreshView() {
    this.resetButton.hidden = !readZoom(this.zoomParameter);
    this.toggles.forEach((button) => (button.ariaPressed = urlState.parameters.has(button.dataset.parameter)));
    if (this.isVisible) this.renderPlot();
  }

  renderPlot() {
    const { clientWidth: width, clientHeight: height } = this.surface;
    const scene = this.createScene();
    const { model, xRange, isLogScale, threads } = scene;
    const sceneKey = [width, height, devicePixelRatio, darkModeQuery.matches, model.cellWidth, xRange, isLogScale, threads?.cellWidth, [...this.hiddenSeriesIndexes]].join(";");
    if (sceneKey === this.sceneKey || !width) return;
    const position = this.cursor && this.scene.model.positions[this.cursor.index];
    this.plot?.destroy();
    Object.assign(this, { scene, sceneKey }, drawPlot(this.plotContainer, scene, width, height));
    this.showCursor(this.cursor && { ...this.cursor, index: model.findNearestIndex(position) }, this.isFollower);
  }

  /** Zooms to the positions `range`, shifted into the full range; null resets the zoom. */
  setZoom(range) {
    const { fullRange: [min, max], time, detailWidthMs, cellWidth } = this.model;
    const width = range ? Math.max(range[1] - range[0], MIN_VISIBLE_POINT_COUNT * (detailWidthMs ?? cellWidth)) : Infinity;
    const start = range && clamp((range[0] + range[1] - width) / 2, min, max - width);
    const formatBound = (position) => (time ? Math.round(this.page.timeline.convertToTime(position)) : Number(position.toPrecision(8)));
    const value = width < max - min ? [start, start + width].map(formatBound).join("_") : null;
    urlState.applyChanges({ [this.zoomParameter]: value }, { anchor: this.figureElement.id });
    this.renderPlot();
  }

  /** Sets the cursor to { index, seriesIndex } or null, and moves that of the other time charts. */
  setCursor(cursor) {
    const position = cursor && this.scene.model.positions[cursor.index];
    for (const view of chartViews.filter((other) => other !== this)) {
      const isFollowing = cursor && this.model.time && view.model.time && view.isVisible && view.scene;
      view.showCursor(isFollowing ? { index: view.scene.model.findNearestIndex(position) } : null, true);
    }
    this.showCursor(cursor, false);
  }

  showCursor(cursor, isFollower) {
    Object.assign(this, { cursor, isFollower });
    const position = cursor && this.scene.model.positions[cursor.index];
    const tolerance = cursor && this.scene.model.cellWidth / 2;
    const isInRange = cursor && position >= this.scene.xRange[0] - tolerance && position <= this.scene.xRange[1] + tolerance;
    if (isInRange) renderCursor(this.cursorLayer, this.scene, this.geometry, cursor, isFollower);
    else this.cursorLayer.replaceChildren();
    this.surface.classList.toggle("linked", Boolean(isInRange && getPointLabel(this.scene, cursor).link));
  }

  openPointLink() {
    const link = this.cursor && getPointLabel(this.scene, this.cursor).link;
    if (link) location.assign(link);
  }

  /** Returns a promise of the current view as a canvas, drawn in `container`. */
  async drawForExport(container, width) {
    const { plot } = drawPlot(container, { ...this.createScene(), findings: [] }, width, 400);
    // uPlot draws in a microtask.
    await new Promise(queueMicrotask);
    plot.destroy();
    return plot.ctx.canvas;
  }

  listLegendItems() {
    return this.model.isHeatMap ? this.model.colorRanges : this.createScene().series;
  }

  getExportedModel() {
    return this.createScene().model;
  }
}

/** Returns a toggle per named series. With Shift, a toggle hides all other series. */
function createLegendButtons(allSeries, hiddenIndexes, theme, onChange) {
  const buttons = allSeries.map((series, seriesIndex) => {
    const button = createButton(createSwatch(series, theme), (event) => {
      if (event.shiftKey) allSeries.forEach((other, i) => hiddenIndexes[i === seriesIndex ? "delete" : "add"](i));
      else if (!hiddenIndexes.delete(seriesIndex)) hiddenIndexes.add(seriesIndex);
      buttons.forEach((other, i) => (other.ariaPressed = !hiddenIndexes.has(i)));
      onChange();
    }, { ariaPressed: !hiddenIndexes.has(seriesIndex), title: series.name });
    button.append(createElement("span", {}, series.name));
    return button;
  });
  return buttons.filter((button, i) => allSeries[i].name);
}
