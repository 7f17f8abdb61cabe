// Lets every table sort, and every long one filter. The tables are whole without this.

const FEWEST_ROWS_TO_FILTER = 8;
/** Pinned columns may cover this share of a table's box. */
const MOST_PINNED = 0.65;
const collator = new Intl.Collator("en", { numeric: true });

/** @typedef {HTMLTableRowElement} Row */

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
      table.parentElement?.scrollTo({ top: 0 });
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

/**
 * Whether a row has a roll that holds these dice, in any order.
 * @param {Row} row
 * @param {string[]} dice
 */
function holdsDice(row, dice) {
  const count = (/** @type {string[]} */ faces, /** @type {string} */ face) =>
    faces.filter((it) => it === face).length;
  return [...row.querySelectorAll("td > .dice")].some((roll) => {
    const faces = plain(roll.textContent).split(" ");
    return dice.every((face) => count(faces, face) >= count(dice, face));
  });
}

/**
 * The number with which a cell opens, if it is one of figures.
 * @param {HTMLElement} cell
 */
function figure(cell) {
  return cell.matches(".n, :has(.partition)") ? parseFloat(plain(cell.textContent)) : NaN;
}

/**
 * The rows just below and just above a number, in each column of figures that spans it, or else at
 * the nearer end of the first column. Nothing says which of those columns is meant.
 * @param {Row[]} rows
 * @param {number} number
 * @returns {[Row[], number[]]} With the places of the columns.
 */
function rowsAround(rows, number) {
  const columns = [...rows[0].cells].map((_, column) => rows.map((it) => figure(it.cells[column])));
  const spans = (/** @type {number[]} */ values) =>
    values.some((it) => it < number) && values.some((it) => it > number);
  const spanning = [...columns.keys()].filter((column) => spans(columns[column]));
  const searched = spanning.length > 0 ? spanning : [0];
  const places = searched.flatMap((column) => {
    const values = columns[column];
    const below = Math.max(...values.filter((it) => it < number));
    const above = Math.min(...values.filter((it) => it > number));
    return [...values.keys()].filter((place) => [below, above].includes(values[place]));
  });
  return [rows.filter((_, place) => places.includes(place)), searched];
}

/**
 * The rows for what was typed, and the columns in which they are only the nearest, if they are.
 * @param {Row[]} rows
 * @param {string} wanted
 * @returns {[Row[], number[]]}
 */
function search(rows, wanted) {
  const words = wanted.split(/[^\dw]+/).filter(Boolean);
  const isRoll = /^[\dw [\]()-]+$/.test(wanted) && !wanted.startsWith("-");
  // The last reading is for faces with names or signs.
  const readings = [...(isRoll ? [words, [...words.join("")]] : []), wanted.split(" ")];
  const hasRoll = (/** @type {Row} */ row) => readings.some((dice) => holdsDice(row, dice));
  if (/^[+-]?\d+(\.\d*)?%?$/.test(wanted)) {
    const number = parseFloat(wanted);
    const found = rows.filter((it) => hasRoll(it) || [...it.cells].map(figure).includes(number));
    return found.length > 0 ? [found, []] : rowsAround(rows, number);
  }
  // The digits of fractions would match almost any number.
  const ignored = wanted.includes("/") ? /^$/ : /\d+\/\d+/g;
  const holds = (/** @type {HTMLElement} */ cell) =>
    plain(cell.textContent).replace(ignored, "").includes(wanted);
  return [rows.filter((row) => hasRoll(row) || [...row.cells].some(holds)), []];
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
  const absent = Number(table.dataset.rows) - rows.length;
  const total = (rows.length + absent).toLocaleString("en");
  const unfiltered = absent > 0 ? `${rows.length} of ${total} rows` : all;
  const unsearched = absent > 0 ? `; ${absent.toLocaleString("en")} more are not searched` : "";
  count.value = unfiltered;
  input.addEventListener("input", () => {
    const wanted = plain(input.value);
    const [found, columns] = search(rows, wanted);
    for (const row of rows) row.hidden = !found.includes(row);
    const names = columns.map((column) => `“${table.rows[0].cells[column].textContent}”`);
    const which = names.length && found.length ? `No match; the nearest in ${names.join(" or ")}: ` : "";
    count.value = wanted ? `${which}${found.length} of ${all}${unsearched}` : unfiltered;
  });
  const filter = document.createElement("div");
  filter.className = "filter";
  filter.append(input, count);
  table.parentElement?.before(filter);
}

/**
 * Holds the columns that say what a row is about at the left, as far as there is room.
 * @param {HTMLTableElement} table
 */
function pinColumns(table) {
  const room = MOST_PINNED * (table.parentElement?.clientWidth ?? 0);
  const headers = [...table.rows[0].cells].slice(0, Number(table.dataset.pinned));
  let left = 0;
  headers.map((it) => it.getBoundingClientRect().width).forEach((width, column) => {
    for (const row of table.rows) {
      row.cells[column].classList.toggle("pinned", left + width <= room);
      row.cells[column].style.setProperty("--left", `${left}px`);
    }
    left += width;
  });
}

/**
 * @param {ParentNode} parent
 * @returns {ResizeObserver[]} To disconnect if the tables are taken away.
 */
export function enhanceTables(parent) {
  return [...parent.querySelectorAll("table")].map((table) => {
    const rows = table.tBodies[0].rows.length;
    if (rows > 1) addSorting(table);
    if (rows >= FEWEST_ROWS_TO_FILTER) addFilter(table);
    const observer = new ResizeObserver(() => pinColumns(table));
    [table, table.parentElement ?? table].forEach((it) => observer.observe(it));
    return observer;
  });
}

enhanceTables(document);

// For browsers in which the style sheet cannot open folds on paper.
addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll("details")].filter((it) => !it.open);
  closed.forEach((it) => (it.open = true));
  addEventListener("afterprint", () => closed.forEach((it) => (it.open = false)), { once: true });
});
