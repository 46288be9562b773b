// Initializes the page, which is complete without scripts.

const darkModeQuery = matchMedia("screen and (prefers-color-scheme: dark)");
const timeline = new Timeline([...reportData.charts, ...(reportData.labelCharts ?? [])].flatMap((chart) => chart.time ?? []));
const hasTimeline = timeline.length > 0;
const pageContext = { timeline, threads: hasTimeline && reportData.threads ? new ChartModel(reportData.threads, timeline) : null, findings: [] };

/** Replaces the image in `figureElement`, if any, with an interactive view of `chart`. */
function initializeChart(figureElement, chart) {
  const view = chart.style.endsWith("BARS") ? new BarView(chart) : new ChartView(figureElement, chart, pageContext);
  // The CSV file of a report directory has more series than the chart.
  const csvControl = figureElement.querySelector("a[href$='.csv']") ?? createButton("CSV", () => downloadCsv(view));
  figureElement.classList.add("interactive");
  figureElement.querySelector(".files")?.remove();
  const header = figureElement.querySelector("header");
  header.querySelector("h3").after(createElement("div", { className: "tools" }, ...view.tools, createButton("PNG", () => downloadPng(view)), csvControl));
  header.after(view.surface, view.legend);
  darkModeQuery.addEventListener("change", () => view.renderLegend());
}

/** Returns the zoom parameter for a finding's range, with context on both sides. */
function formatFindingZoom({ start, end }) {
  const margin = Math.max((end - start) / 4, Math.min(15_000, timeline.length / 20));
  const range = [start - margin, end + margin].map((position) => clamp(position, 0, timeline.length));
  return range[1] - range[0] < timeline.length ? range.map((position) => Math.round(timeline.convertToTime(position))).join("_") : null;
}

function readFindings() {
  return [...document.querySelectorAll(".findings [data-start]")].map((item) => ({
    item,
    number: [...item.parentElement.children].indexOf(item) + 1,
    text: item.querySelector("span").textContent,
    start: timeline.convertToPosition(Number(item.dataset.start)),
    end: timeline.convertToPosition(Number(item.dataset.end)),
  }));
}

function scrollToUrlTarget() {
  const selectedRow = [...document.querySelectorAll("tr.detail")].at(-1)?.previousElementSibling;
  const target = document.getElementById(urlState.anchor) ?? selectedRow;
  target?.scrollIntoView();
  document.querySelector(".targeted")?.classList.remove("targeted");
  target?.classList.add("targeted");
  return target;
}

/** Follows links within the page without discarding the rest of the URL fragment. */
function followPageLink(event) {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const findingItem = link.closest(".findings li");
  const finding = pageContext.findings.find(({ item }) => item === findingItem);
  urlState.applyChanges(findingItem ? { zoom: finding ? formatFindingZoom(finding) : null } : {}, { anchor: link.hash.slice(1), addsHistoryEntry: true });
  const target = scrollToUrlTarget();
  const focusTarget = target?.matches("figure") ? target.querySelector(".surface") : target;
  if (focusTarget && !focusTarget.hasAttribute("tabindex")) focusTarget.tabIndex = -1;
  focusTarget?.focus({ preventScroll: true });
}

/** Shows the shared zoom in the navigation bar, since the chart that set it may be outside the viewport. */
function addZoomIndicator() {
  const button = createButton("", () => urlState.applyChanges({ zoom: null }), { className: "zoom-indicator", title: "Reset zoom" });
  document.querySelector("nav").append(button);
  urlState.listeners.add(() => {
    const zoom = readZoom("zoom")?.map((epochMs) => timeline.convertToTime(timeline.convertToPosition(epochMs)));
    button.hidden = !zoom;
    button.textContent = zoom ? `${timeline.formatRange(...zoom)} \u00d7` : "";
  });
}

function addChartHelp() {
  const createPart = (className, text) => createElement("span", { className }, text);
  const help = createElement("p", { id: "chart-help", className: "note" },
    createPart("for-mouse", "Point to read, drag to zoom, click a name to hide its series. Keyboard: arrows read, + and - zoom, 0 resets. "),
    createPart("for-touch", "Tap to read, drag or pinch to zoom, tap a name to hide its series. "),
    hasTimeline ? "Time charts share their zoom and cursor." : "");
  (document.querySelector(".charts:has(.surface)") ?? document.getElementById("label-table"))?.after(help);
  document.body.append(createElement("div", { id: "announcement", className: "visually-hidden", ariaLive: "polite" }));
}

if (hasTimeline) {
  pageContext.findings = readFindings();
  addZoomIndicator();
}
reportData.charts.filter((chart) => chart.series.some(hasPoints)).forEach((chart) => initializeChart(document.getElementById(chart.name), chart));
for (const container of document.querySelectorAll(".rows")) {
  const table = new TableView(container);
  if (container.id === "label-table" && reportData.labelCharts) initializeLabelTable(table);
}
addChartHelp();
urlState.readFragment();
// After Back or a reload, the browser restores the scroll position.
if (!history.state) scrollToUrlTarget();
addEventListener("popstate", (event) => {
  urlState.readFragment();
  if (!event.state) scrollToUrlTarget();
});
addEventListener("pageshow", () => urlState.notifyListeners());
addEventListener("beforeprint", () => chartViews.forEach((view) => view.renderPlot()));
document.addEventListener("click", followPageLink);
darkModeQuery.addEventListener("change", () => urlState.notifyListeners());
