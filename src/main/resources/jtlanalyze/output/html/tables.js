// Sorts, filters and paginates the tables.

const TABLE_PAGE_SIZE = 100;
const MIN_ROWS_FOR_SORT = 2;
const MIN_ROWS_FOR_FILTER = 8;

/** Returns the value of a numeric cell, or NaN. A cell omits data-sort if its text is the plain value. */
function getSortValue(cell) {
  return Number(cell.dataset.sort ?? (getCellText(cell).replace(/[,%]/g, "") || NaN));
}

/** Returns the text of `cell` without its marker. */
function getCellText(cell) {
  const markerLength = cell.querySelector("mark")?.textContent.length ?? 0;
  return cell.textContent.slice(0, cell.textContent.length - markerLength).trim();
}

/** A table and its collapsed rows. The URL stores its filter and sort order. */
class TableView {
  rowLimit = TABLE_PAGE_SIZE;
  /** Returns the rows that display `row`, or none to omit it. */
  expandRow = (row, isWithinLimit) => (isWithinLimit ? [row] : []);

  constructor(container) {
    this.container = container;
    this.body = container.querySelector("tbody");
    this.headings = [...container.querySelector("thead tr").cells];
    this.allRows = this.sortedRows = [...container.querySelectorAll("tbody tr")];
    this.textColumnIndexes = this.headings.flatMap((heading, i) => (heading.classList.contains("text-cell") ? [i] : []));
    this.searchTexts = new Map();
    container.querySelector("details")?.remove();
    this.addControls();
    this.observeOverflow();
    urlState.listeners.add(() => this.applyUrlState());
  }

  getParameter(name) {
    return urlState.parameters.get(`${name}.${this.container.id}`) ?? "";
  }

  setParameter(name, value) {
    urlState.applyChanges({ [`${name}.${this.container.id}`]: value || null });
  }

  addControls() {
    const isTree = this.container.classList.contains("tree");
    if (!isTree && this.allRows.length >= MIN_ROWS_FOR_SORT) {
      this.headings.forEach((heading, columnIndex) => {
        heading.replaceChildren(createElement("button", { type: "button" }, ...heading.childNodes));
        heading.onclick = () => {
          const isDescending = heading.ariaSort ? heading.ariaSort === "ascending" : !this.textColumnIndexes.includes(columnIndex);
          this.setParameter("sort", `${columnIndex}-${isDescending ? "descending" : "ascending"}`);
        };
      });
    }
    // With autocomplete, the browser would restore the inputs after Back without an input event.
    this.filterInput = createElement("input", { type: "search", placeholder: "Filter", ariaLabel: "Filter the rows", autocomplete: "off" });
    this.filterInput.oninput = () => this.setParameter("filter", this.filterInput.value);
    this.exactInput = createElement("input", { type: "checkbox", autocomplete: "off" });
    this.exactInput.onchange = () => this.setParameter("exact", this.exactInput.checked && "1");
    this.matchCount = createElement("output");
    this.showMoreButton = createButton("", () => {
      this.rowLimit *= 5;
      this.renderRows();
    }, { className: "more", hidden: true });
    this.container.append(this.showMoreButton);
    if (!isTree && this.allRows.length >= MIN_ROWS_FOR_FILTER) {
      const exactLabel = createElement("label", {}, this.exactInput, "Exact match");
      this.container.prepend(createElement("div", { className: "filter" }, this.filterInput, exactLabel, this.matchCount));
    }
  }

  /** A table that needs no horizontal scrolling scrolls with the page instead of in its container. */
  observeOverflow() {
    const table = this.body.parentElement;
    const scrollBox = table.parentElement;
    const observer = new ResizeObserver(() =>
      requestAnimationFrame(() => {
        const isFitting = table.offsetWidth <= scrollBox.clientWidth;
        scrollBox.classList.toggle("fitting", isFitting);
        scrollBox.tabIndex = isFitting ? -1 : 0;
      }),
    );
    observer.observe(table);
    observer.observe(scrollBox);
  }

  applyUrlState() {
    const [filter, exact, sort] = ["filter", "exact", "sort"].map((name) => this.getParameter(name));
    if (this.filterInput.value !== filter) this.filterInput.value = filter;
    this.exactInput.checked = Boolean(exact);
    const stateKey = JSON.stringify([filter, exact, sort]);
    if (stateKey === this.stateKey) return;
    if (sort !== this.sort) this.sortRows(...sort.split("-"));
    Object.assign(this, { stateKey, sort });
    this.renderRows();
  }

  sortRows(columnText, direction) {
    const columnIndex = parseInt(columnText);
    this.headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    this.sortedRows = this.allRows;
    if (!this.headings[columnIndex]) return;
    const isNumeric = !this.textColumnIndexes.includes(columnIndex);
    const sign = direction === "descending" ? -1 : 1;
    const collator = new Intl.Collator("en", { numeric: true });
    const entries = this.allRows.map((row) => {
      const key = isNumeric ? getSortValue(row.cells[columnIndex]) : row.cells[columnIndex].textContent;
      return { row, key, isMissing: isNumeric ? Number.isNaN(key) : key === "-" };
    });
    entries.sort((a, b) => a.isMissing - b.isMissing || sign * (isNumeric ? a.key - b.key || 0 : collator.compare(a.key, b.key)));
    this.sortedRows = entries.map((entry) => entry.row);
    this.headings[columnIndex].ariaSort = sign < 0 ? "descending" : "ascending";
  }

  /** Returns the text of each text cell of `row`, with and without its marker. */
  getSearchTexts(row) {
    if (!this.searchTexts.has(row)) {
      const cells = this.textColumnIndexes.map((columnIndex) => row.cells[columnIndex]);
      this.searchTexts.set(row, cells.flatMap((cell) => [cell.textContent.normalize(), getCellText(cell).normalize()]));
    }
    return this.searchTexts.get(row);
  }

  renderRows() {
    const query = this.filterInput.value.trim().normalize();
    const isMatch = this.exactInput.checked ? (text) => text === query : (text) => text.toLowerCase().includes(query.toLowerCase());
    const matchingRows = query ? this.sortedRows.filter((row) => this.getSearchTexts(row).some(isMatch)) : this.sortedRows;
    const rows = matchingRows.flatMap((row, i) => this.expandRow(row, i < this.rowLimit));
    // Moving a row that is already in position would remove the focus from its button.
    const retainedRows = new Set(rows);
    [...this.body.rows].filter((row) => !retainedRows.has(row)).forEach((row) => row.remove());
    let nextRow = this.body.firstElementChild;
    for (const row of rows) {
      if (row === nextRow) nextRow = row.nextElementSibling;
      else this.body.insertBefore(row, nextRow);
    }
    this.matchCount.value = query ? `${formatNumber(matchingRows.length)} of ${formatNumber(this.allRows.length)} rows` : "";
    this.showMoreButton.hidden = matchingRows.length <= this.rowLimit;
    this.showMoreButton.textContent = `Show more (${formatNumber(matchingRows.length - this.rowLimit)} left)`;
  }
}
