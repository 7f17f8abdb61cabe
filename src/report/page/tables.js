// Lets every table sort, and every long one filter. The tables are whole without this.

const FEWEST_ROWS_TO_FILTER = 8;
const collator = new Intl.Collator("en", { numeric: true });

/**
 * Orders by the cells' ranks where they have any, and then by their text.
 * @param {HTMLElement} a
 * @param {HTMLElement} b
 */
function compare(a, b) {
  const byRank = Number(a.dataset.rank ?? Infinity) - Number(b.dataset.rank ?? Infinity);
  return byRank || collator.compare(a.textContent, b.textContent);
}

/** @param {HTMLTableElement} table */
function addSorting(table) {
  const headers = [...table.rows[0].cells];
  const rows = [...table.tBodies[0].rows];
  headers.forEach((header, column) => {
    const button = document.createElement("button");
    button.type = "button";
    button.append(...header.childNodes);
    header.append(button);
    button.addEventListener("click", () => {
      const sign = header.ariaSort === "ascending" ? -1 : 1;
      headers.forEach((other) => other.removeAttribute("aria-sort"));
      header.ariaSort = sign > 0 ? "ascending" : "descending";
      const sorted = [...rows].sort((a, b) => {
        const [x, y] = [a.cells[column], b.cells[column]];
        // Empty cells stay last either way.
        return Number(!x.textContent) - Number(!y.textContent) || sign * compare(x, y);
      });
      table.tBodies[0].replaceChildren(...sorted);
    });
  });
}

/**
 * Text as a filter sees it: 1000 finds 1,000.
 * @param {string} text
 */
function plain(text) {
  const ungrouped = text.toLowerCase().replace(/(\d),(?=\d{3})/g, "$1");
  return ungrouped.replace(/[\s,]+/g, " ").trim();
}

/** @param {HTMLTableElement} table */
function addFilter(table) {
  const rows = [...table.tBodies[0].rows];
  const input = document.createElement("input");
  input.type = "search";
  input.placeholder = "Filter rows";
  input.ariaLabel = `Filter rows: ${table.parentElement?.ariaLabel}`;
  const count = document.createElement("output");
  const all = `${rows.length} rows`;
  count.value = all;
  input.addEventListener("input", () => {
    const wanted = plain(input.value);
    // The digits of fractions would match almost any number.
    const ignored = wanted.includes("/") ? /^$/ : /\d+\/\d+/g;
    const holds = (/** @type {HTMLElement} */ cell) =>
      plain(cell.textContent).replace(ignored, "").includes(wanted);
    for (const row of rows) row.hidden = ![...row.cells].some(holds);
    const shown = rows.filter((row) => !row.hidden).length;
    count.value = wanted ? `${shown} of ${all}` : all;
  });
  const filter = document.createElement("div");
  filter.className = "filter";
  filter.append(input, count);
  table.parentElement?.before(filter);
}

for (const table of document.querySelectorAll("table")) {
  const rows = table.tBodies[0].rows.length;
  if (rows > 1) addSorting(table);
  if (rows >= FEWEST_ROWS_TO_FILTER) addFilter(table);
}

export {};
