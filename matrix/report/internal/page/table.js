// @ts-check

/**
 * @typedef {object} Row
 * @property {string} text All that the search looks at, in lower case.
 * @property {[title: string, version: string][]} software
 * @property {number[]} detail Runs of `lines`, each as its start and its length.
 */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @type {{lines: string[], rows: Row[]}} */
const { lines, rows } = JSON.parse(element("data", HTMLScriptElement).text);
const filters = element("filters", HTMLFormElement);
const cluster = element("cluster", HTMLSelectElement);
const framework = element("framework", HTMLSelectElement);
const version = element("version", HTMLSelectElement);
const search = element("search", HTMLInputElement);
const jit = element("jit", HTMLInputElement);
const dialog = element("detail", HTMLDialogElement);
const body = element("images", HTMLTableElement).tBodies[0];
const tableRows = [...body.rows];
const software = rows.flatMap((row) => row.software);
const byNumber = new Intl.Collator("en", { numeric: true }).compare;
const cellsBeforeClusters = 2;

/**
 * Keeps the first option, which stands for any.
 * @param {HTMLSelectElement} select
 * @param {string[]} values
 */
function offer(select, values) {
  select.length = 1;
  select.selectedIndex = 0;
  for (const value of new Set(values)) {
    if (value) select.add(new Option(value, value));
  }
  select.disabled = select.length === 1;
}

/** @param {HTMLTableRowElement} tableRow */
function runsOnChosenCluster(tableRow) {
  if (!cluster.value) return true;
  const verdict = tableRow.cells[cellsBeforeClusters + Number(cluster.value)]?.className;
  return verdict === "runs" || (jit.checked && verdict === "jit");
}

/** @param {Row} row */
function hasChosenFramework(row) {
  if (!framework.value) return true;
  return row.software.some(([title, release]) => title === framework.value && (!version.value || release === version.value));
}

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  let shown = 0;
  rows.forEach((row, i) => {
    const fits = runsOnChosenCluster(tableRows[i]) && hasChosenFramework(row) && words.every((word) => row.text.includes(word));
    tableRows[i].hidden = !fits;
    if (fits) shown++;
  });
  jit.disabled = !cluster.value;
  element("count", HTMLElement).textContent = `${shown} of ${rows.length} ${rows.length === 1 ? "image" : "images"} shown`;
  element("nothing", HTMLElement).hidden = shown > 0;
}

/** @param {Row} row */
function showDetail({ detail }) {
  const runs = [];
  for (let i = 0; i < detail.length; i += 2) runs.push(lines.slice(detail[i], detail[i] + detail[i + 1]));
  // The lines are output of the same escaping templates as the rest of the page.
  element("detail-body", HTMLElement).innerHTML = runs.flat().join("\n");
  dialog.showModal();
  dialog.scrollTop = 0;
}

// On "input" and on the select itself, so that it comes before the form's filter.
framework.addEventListener("input", () => {
  const releases = software.filter(([title]) => title === framework.value).map(([, release]) => release);
  offer(version, releases.sort(byNumber).reverse());
});
filters.addEventListener("input", filter);
filters.addEventListener("submit", (event) => event.preventDefault());

body.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const tableRow = target.closest("tr");
  // Dragging over a digest to copy it ends in a click too.
  const selecting = !target.closest("button") && getSelection()?.isCollapsed === false;
  if (!tableRow || selecting) return;
  // The dialog hands the focus back to where it was.
  tableRow.querySelector("button")?.focus({ preventScroll: true });
  showDetail(rows[tableRows.indexOf(tableRow)]);
});
element("close", HTMLButtonElement).addEventListener("click", () => dialog.close());
dialog.addEventListener("click", ({ target }) => {
  const onBackdrop = target === dialog;
  if (onBackdrop) dialog.close();
});

offer(framework, software.map(([title]) => title).sort(byNumber));
filters.hidden = false;
filter();
