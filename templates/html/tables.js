// @ts-check
// Adds sorting, filters, folding and a column chooser to tables that read whole without them.
"use strict";

/**
 * @typedef {object} Row
 * @property {HTMLTableRowElement} element
 * @property {number} position In the report's own order.
 * @property {boolean} staysLast It sums up other rows.
 * @property {Row[]} children
 * @property {HTMLButtonElement} [fold]
 * @property {boolean} isFolded
 * @property {boolean} isWanted It passes the filters, or a row inside it does.
 */
/** @typedef {(row: Row) => boolean} Test */

const MOST_ROWS_UNFOLDED = 60;
const FEWEST_ROWS_WITH_TOOLS = 6;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 */
function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/** @param {HTMLTableCellElement} cell */
const valueOf = (cell) => Number(cell.dataset.value ?? NaN);

/** @param {HTMLTableCellElement} cell */
const wordsOf = (cell) => `${cell.textContent} ${cell.title}`.toLowerCase();

/** @param {string} text */
const termsOf = (text) => text.toLowerCase().split(/\s+/).filter(Boolean);

/** @param {HTMLTableCellElement} heading */
const isNumeric = (heading) => heading.matches(".num, .bar");

/**
 * Reads 1,362.5 as the tables print it, and 0,5 as a decimal comma.
 * @param {string} text
 */
function parseNumber(text) {
  const hasThousands = /^-?[1-9]\d{0,2}(,\d{3})+(\.|$)/.test(text);
  return Number(text.replace(/,/g, hasThousands ? "" : "."));
}

/**
 * Reads conditions such as ">1", "<= 50%", "0" or ">1 <5". A missing value meets none.
 * @param {string} text
 * @returns {((value: number) => boolean) | undefined} Nothing if the text is not made of them.
 */
function parseConditions(text) {
  const pattern = /\s*(<=|>=|!=|<|>|=|)\s*(-?[\d.,]+(?:e[-+]?\d+)?)\s*[%s×x]?\s*/giy;
  const found = [...text.matchAll(pattern)];
  const bounds = found.map(([, sign, digits]) => ({ sign: sign || "=", at: parseNumber(digits) }));
  if (found.map(([all]) => all).join("") !== text || bounds.some(({ at }) => isNaN(at))) {
    return undefined;
  }
  return (value) => !isNaN(value) && bounds.every(({ sign, at }) =>
    sign === "!=" ? value !== at : sign.includes(value < at ? "<" : value > at ? ">" : "="));
}

/**
 * Returns the outermost rows. Without a tree, a head row holds the plain rows after it.
 * @param {HTMLTableSectionElement} body
 */
function readRows(body) {
  const isTree = body.querySelector("[data-depth]") !== null;
  /** @type {Row[]} */
  const roots = [];
  /** @type {{row: Row, depth: number}[]} */
  const path = [];
  [...body.rows].forEach((element, position) => {
    const staysLast = element.matches(".rest, .total");
    const isHead = element.matches(".head");
    const depth = isTree ? Number(element.dataset.depth ?? 0) : isHead || staysLast ? 0 : 1;
    const row = { element, position, staysLast, children: [], isFolded: false, isWanted: true };
    while (path.length > 0 && path[path.length - 1].depth >= depth) path.pop();
    (path.length > 0 ? path[path.length - 1].row.children : roots).push(row);
    path.push({ row, depth });
  });
  return roots;
}

/** @param {Row[]} rows @returns {Row[]} Each row before those inside it. */
const flatten = (rows) => rows.flatMap((row) => [row, ...flatten(row.children)]);

class Table {
  /** @param {HTMLTableElement} table @param {HTMLTableSectionElement} head */
  constructor(table, head) {
    this.body = table.tBodies[0];
    this.headings = [...head.rows[0].cells];
    this.labels = this.headings.map((heading, i) => heading.textContent || `Column ${i + 1}`);
    this.roots = readRows(this.body);
    this.rows = flatten(this.roots);
    this.tools = Object.assign(document.createElement("div"), { className: "tools" });
    this.search = add(this.tools, "input", {
      type: "search", placeholder: "Filter rows", ariaLabel: "Filter rows", oninput: () => this.filter(),
    });
    this.filterRow = add(head, "tr", { className: "filters", hidden: true });
    this.filters = this.headings.map((heading, i) => add(add(this.filterRow, "td"), "input", {
      placeholder: isNumeric(heading) ? ">1" : "text", ariaLabel: `Filter by ${this.labels[i]}`,
      size: 1, oninput: () => this.filter(),
    }));
    this.addSorting();
    this.addFilterSwitch();
    this.boxes = this.addChooser();
    this.addFolding();
    this.status = add(this.tools, "output");
    this.filter();
    if (this.rows.length >= FEWEST_ROWS_WITH_TOOLS || head.querySelector("[data-optional]")) {
      table.parentElement?.before(this.tools);
    }
  }

  addSorting() {
    this.headings.forEach((heading, column) => {
      const label = [...heading.childNodes];
      if (label.length > 0) add(heading, "button").append(...label);
      heading.onclick = () => this.sort(column);
    });
  }

  addFilterSwitch() {
    const button = add(this.tools, "button", { textContent: "Filter by column", ariaPressed: "false" });
    button.onclick = () => {
      this.filterRow.hidden = !this.filterRow.hidden;
      button.ariaPressed = String(!this.filterRow.hidden);
      for (const input of this.filters) input.value = "";
      this.filter();
    };
  }

  addChooser() {
    const details = add(this.tools, "details");
    const summary = add(details, "summary");
    const list = add(details, "div", { className: "chooser" });
    const count = () => {
      const shown = this.headings.filter((heading) => !heading.hidden).length;
      summary.textContent = `Columns: ${shown} of ${this.headings.length}`;
    };
    const boxes = this.headings.map((heading, column) => {
      const label = add(list, "label");
      const box = add(label, "input", { type: "checkbox", checked: !("optional" in heading.dataset) });
      label.append(this.labels[column]);
      if (!box.checked) this.showColumn(column, false);
      box.onchange = () => {
        this.showColumn(column, box.checked);
        this.filter();
        count();
      };
      return box;
    });
    count();
    details.onkeydown = (event) => {
      if (event.key !== "Escape") return;
      details.open = false;
      summary.focus();
    };
    document.addEventListener("click", (event) => {
      if (!event.composedPath().includes(details)) details.open = false;
    });
    return boxes;
  }

  /** Puts secondary columns away, as on paper, until the rest are in sight. */
  fit() {
    const box = this.body.closest(".scroll");
    const orders = this.headings.map((heading) => heading.hidden ? 0 : Number(heading.dataset.drop ?? 0));
    while (box && this.tools.isConnected && Math.max(...orders) > 0 && box.scrollWidth > box.clientWidth) {
      const column = orders.lastIndexOf(Math.max(...orders));
      orders[column] = 0;
      this.boxes[column].click();
    }
  }

  addFolding() {
    for (const row of this.rows) {
      const cell = row.element.querySelector(".tree");
      if (cell === null || row.children.length === 0) continue;
      row.fold = add(cell, "button", { className: "fold", ariaLabel: `Rows inside ${cell.textContent}` });
      cell.prepend(row.fold);
      row.isFolded = this.rows.length > MOST_ROWS_UNFOLDED && !row.element.dataset.depth;
      row.fold.onclick = () => {
        row.isFolded = !row.isFolded;
        this.show([row], true);
      };
    }
    if (!this.rows.some((row) => row.fold)) return;
    for (const isFolded of [false, true]) {
      add(this.tools, "button", { textContent: isFolded ? "Fold all" : "Unfold all" }).onclick = () => {
        for (const row of this.rows) row.isFolded = isFolded && row.fold !== undefined;
        this.show(this.roots, true);
      };
    }
  }

  /** @param {number} column @param {boolean} isShown */
  showColumn(column, isShown) {
    this.headings[column].hidden = this.filterRow.cells[column].hidden = !isShown;
    this.filters[column].value = "";
    for (const row of this.rows) row.element.cells[column].hidden = !isShown;
  }

  /** @param {Row[]} rows @param {boolean} isParentOpen */
  show(rows, isParentOpen) {
    for (const row of rows) {
      row.element.hidden = !(isParentOpen && row.isWanted);
      if (row.fold) row.fold.ariaExpanded = String(!row.isFolded);
      this.show(row.children, !row.element.hidden && !row.isFolded);
    }
  }

  /**
   * Goes through both directions, and then back to the report's order.
   * @param {number} column
   */
  sort(column) {
    const heading = this.headings[column];
    const cycle = isNumeric(heading) ? ["descending", "ascending"] : ["ascending", "descending"];
    const order = cycle[cycle.indexOf(heading.getAttribute("aria-sort") ?? "") + 1];
    for (const other of this.headings) other.removeAttribute("aria-sort");
    if (order) heading.setAttribute("aria-sort", order);

    const byValue = isNumeric(heading) || this.rows.every((row) =>
      row.staysLast || "value" in row.element.cells[column].dataset);
    const keys = this.rows.map(({ element }) => {
      const cell = element.cells[column];
      return byValue ? valueOf(cell) : (cell.textContent ?? "").replace(/^–$/, "") || NaN;
    });
    const { compare } = new Intl.Collator("en", { numeric: true });
    /** @param {Row} a @param {Row} b */
    const byKey = (a, b) => {
      if (a.staysLast || b.staysLast) return Number(a.staysLast) - Number(b.staysLast);
      const [x, y] = [keys[a.position], keys[b.position]];
      const missing = Number(Number.isNaN(x)) - Number(Number.isNaN(y));
      const rising = byValue ? Number(x) - Number(y) : compare(String(x), String(y));
      return missing || (order === "ascending" ? rising : -rising);
    };
    for (const siblings of [this.roots, ...this.rows.map((row) => row.children)]) {
      siblings.sort((a, b) => (order && byKey(a, b)) || a.position - b.position);
    }
    // Taking all rows out at once is far quicker than moving each.
    this.body.replaceChildren();
    for (const row of flatten(this.roots)) this.body.append(row.element);
  }

  /** @returns {Test[]} */
  columnTests() {
    return this.filters.flatMap((input, column) => {
      const text = input.value.trim();
      const isCondition = isNumeric(this.headings[column]) || /^[<>!=]/.test(text);
      const meets = isCondition ? parseConditions(text) : undefined;
      const terms = termsOf(text);
      /** @type {Test} */
      const test = ({ element }) => meets ? meets(valueOf(element.cells[column]))
        : terms.every((term) => wordsOf(element.cells[column]).includes(term));
      return text === "" ? [] : [test];
    });
  }

  /** A row passes with the words of the rows that hold it, which stay in sight as its context. */
  filter() {
    const tests = this.columnTests();
    const terms = termsOf(this.search.value);
    const isFiltered = tests.length + terms.length > 0;
    let passed = 0;
    /** @param {Row} row @param {string[]} unmet */
    const visit = (row, unmet) => {
      const words = unmet.length > 0 ? [...row.element.cells].map(wordsOf).join(" ") : "";
      const rest = unmet.filter((term) => !words.includes(term));
      const passes = rest.length === 0 && tests.every((test) => test(row));
      for (const child of row.children) visit(child, rest);
      const holdsMatch = row.children.some((child) => child.isWanted);
      row.isWanted = passes || holdsMatch || row.element.matches(".total");
      if (isFiltered && holdsMatch) row.isFolded = false;
      row.element.classList.toggle("context", !passes);
      passed += Number(passes && !row.staysLast);
    };
    for (const row of this.roots) visit(row, terms);
    this.show(this.roots, true);

    const total = this.rows.filter((row) => !row.staysLast).length;
    const all = `${total.toLocaleString("en")} ${total === 1 ? "row" : "rows"}`;
    const note = this.body.querySelector(".total") ? "; totals are of all rows" : "";
    this.status.value = isFiltered ? `${passed.toLocaleString("en")} of ${all}${note}` : all;
  }
}

// Fitting lays the page out, which is quicker once every table has hidden its optional columns.
[...document.querySelectorAll("table")]
  .flatMap((table) => table.tHead !== null && table.closest(".data") ? [new Table(table, table.tHead)] : [])
  .forEach((table) => table.fit());
