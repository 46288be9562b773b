// Expands a label's row to show its charts and errors. The URL lists the expanded labels.

async function renderLabelDetails(panel, labelIndex, labelName) {
  const { labelsPerPart, labelCharts, labelLimitNote } = reportData;
  const { labels } = await loadDataPart(`labels/${Math.floor(labelIndex / labelsPerPart)}`);
  const label = labels[labelIndex % labelsPerPart];
  if (!label.charts.length) panel.append(createElement("p", { className: "note" }, labelLimitNote));
  labelCharts.forEach((template, chartIndex) => {
    const chart = {
      ...template,
      name: `label-${labelIndex + 1}-${template.title.toLowerCase().replace(/\W+/g, "-")}`,
      title: `${labelName}: ${template.title}`,
      series: template.series.map((series, seriesIndex) => ({ ...series, y: label.charts[chartIndex]?.[seriesIndex] ?? [] })),
      yLimit: null,
    };
    if (!chart.series.some(hasPoints)) return;
    const figureElement = createElement("figure", {}, createElement("header", {}, createElement("h3", {}, template.title)));
    panel.append(figureElement);
    initializeChart(figureElement, chart);
  });
  const errorItems = label.errors.map((error) => createElement("li", {}, createElement("span", { className: "error-text" }, error.count), " \u00d7 ", error.text));
  if (errorItems.length) panel.append(createElement("ul", {}, ...errorItems));
}

function initializeLabelTable(table) {
  const getLabelCell = (row) => row.cells[table.textColumnIndexes[0]];
  const getSelectedNames = () => urlState.parameters.getAll("label");
  const detailRows = new Map();
  let selectedNames = [];

  function addToggleButton(cell) {
    const button = createElement("button", { type: "button" }, ...cell.childNodes);
    button.onclick = () => {
      const name = cell.textContent;
      const otherNames = selectedNames.filter((selectedName) => selectedName !== name);
      urlState.applyChanges({ label: selectedNames.includes(name) ? otherNames : [...otherNames, name] }, { anchor: "" });
    };
    cell.append(button);
    return button;
  }

  function getDetailRow(row) {
    if (!detailRows.has(row)) {
      const panel = createElement("div", { className: "label-details" });
      detailRows.set(row, createElement("tr", { className: "detail" }, createElement("td", { colSpan: row.cells.length }, panel)));
      renderLabelDetails(panel, table.allRows.indexOf(row), getLabelCell(row).textContent).catch((error) => panel.append(error.message));
    }
    return detailRows.get(row);
  }

  // A selected label is displayed even beyond the row limit, so that a link to it works.
  table.expandRow = (row, isWithinLimit) => {
    const isSelected = selectedNames.length > 0 && selectedNames.includes(getLabelCell(row).textContent);
    if (!isWithinLimit && !isSelected) return [];
    const cell = getLabelCell(row);
    (cell.querySelector("button") ?? addToggleButton(cell)).ariaExpanded = isSelected;
    return isSelected ? [row, getDetailRow(row)] : [row];
  };
  urlState.listeners.add(() => {
    if (JSON.stringify(selectedNames) === JSON.stringify(getSelectedNames())) return;
    selectedNames = getSelectedNames();
    table.renderRows();
  });
}
