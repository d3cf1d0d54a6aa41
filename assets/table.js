// Plain tables. A long one scrolls, and sorts by any column of numbers.
(() => {
  const slicewise = window.slicewise;
  const { element, widgets } = slicewise;

  /** @typedef {TableData["rows"][number][number]} Cell */

  const MOST_ROWS_OF_A_SHORT_TABLE = 15;
  // A phone has no room for a sentence beside several columns, nor for many or long numbers. There such a table
  // becomes a list of its rows.
  const WORDY = { columns: 5, characters: 60, numbers: 6, digits: 40 };

  /** @param {Cell} cell */
  const textOf = (cell) => (typeof cell === "string" ? cell : cell.text);

  /** @param {Cell} cell */
  const numberIn = (cell) => {
    const signed = textOf(cell).replace("−", "-");
    return parseFloat(signed.replace(/[^\d.e -]/g, "")) || 0;
  };

  /** @param {Cell} cell */
  const cellContent = (cell) => {
    if (typeof cell === "string") return cell;
    const button = element("button", { type: "button", class: "link" }, cell.text);
    button.addEventListener("click", () => {
      if ("act" in cell) {
        slicewise.view.act(...cell.act, button);
      } else {
        slicewise.view.set(cell.set, cell.path ?? undefined);
        if (cell.set.region) slicewise.reveal();
      }
    });
    return button;
  };

  widgets.table = (node, { label, header, rows, words }) => {
    const widths = header
      .slice(words)
      .map((_, at) => rows.reduce((most, row) => Math.max(most, textOf(row[words + at] ?? "").length), 0));
    const wordy =
      widths.length >= WORDY.numbers ||
      widths.reduce((sum, width) => sum + width, 0) > WORDY.digits ||
      (header.length >= WORDY.columns && rows.flat().some((cell) => textOf(cell).length > WORDY.characters));
    /**
     * @param {"th" | "td"} tag
     * @param {Cell[]} cells
     */
    const cellElements = (tag, cells) =>
      cells.map((cell, column) => {
        const attributes = { class: column < words && "words", "data-heading": wordy && header[column] };
        return element(tag, attributes, cellContent(cell));
      });
    /** @param {Cell[]} cells */
    const bodyRow = (cells) => element("tr", {}, cellElements("td", cells));

    const headings = cellElements("th", header);
    const body = element("tbody", {}, rows.map(bodyRow));

    /** @param {number} column */
    const sortBy = (column) => {
      const ascending = headings[column].getAttribute("aria-sort") === "descending";
      for (const heading of headings) heading.removeAttribute("aria-sort");
      headings[column].setAttribute("aria-sort", ascending ? "ascending" : "descending");
      const sign = ascending ? 1 : -1;
      const sorted = [...rows].sort((a, b) => sign * (numberIn(a[column]) - numberIn(b[column])));
      body.replaceChildren(...sorted.map(bodyRow));
      document.dispatchEvent(new Event("slicewise:content"));
    };

    const long = rows.length > MOST_ROWS_OF_A_SHORT_TABLE;
    headings.forEach((heading, column) => {
      const sortable = long && column >= words && rows.some((cells) => /\d/.test(textOf(cells[column])));
      if (!sortable) return;
      const attributes = { type: "button", class: "link", title: "Sort", onclick: () => sortBy(column) };
      heading.replaceChildren(element("button", attributes, header[column]));
    });

    const head = element("thead", {}, element("tr", {}, headings));
    const table = element("table", { class: wordy && "wordy" }, head, body);
    const frame = { class: long ? "scroll" : "scroll short", tabindex: 0, role: "group", "aria-label": label };
    node.replaceChildren(element("div", frame, table));
  };
})();
