// The download menu in the corner of every card that holds a chart or a table. Pages do nothing to get it.
(() => {
  const slicewise = window.slicewise;
  const { element } = slicewise;

  const STILL_LOADING = "This is still being drawn. Download it when it is done.";
  // What a note says to do on the page means nothing in a picture. "Drag racing" is a label, and stays.
  const INSTRUCTIONS = /(?<=^|[.?!] )(Click|Drag|Pick) (an?|one|the|or|another|across)\b[^.]*\.\s*/g;

  /** @type {(node: Element, selector: string) => string} */
  const wordsIn = (node, selector) => node.querySelector(selector)?.textContent ?? "";
  /** @param {Element} node */
  const labelOf = (node) => node.getAttribute("aria-label") ?? "";

  /** What can be saved, by the selector that finds it. @type {Record<string, (node: HTMLElement, card: Element) => Savable>} */
  const KINDS = {
    ".chart": (node, card) => ({
      label: labelOf(node),
      draw: () => slicewise.drawings.chart(/** @type {HTMLElement} */ (node.querySelector(".js-plotly-plot")), card),
    }),
    "[data-widget=map]": (node) => ({ label: wordsIn(node, "h2"), draw: () => slicewise.drawings.map(node) }),
    ".pies": (_, card) => ({ label: "Pies", draw: () => slicewise.drawings.pies(card) }),
    ".breakdown": (node) => ({ label: "Breakdown", draw: () => slicewise.drawings.breakdown(node) }),
    "[data-widget=table] > .scroll, [data-table], .periods-frame, .legend-frame": (node) => ({ label: labelOf(node) }),
  };
  const SAVABLE = Object.keys(KINDS).join();

  /** @param {Element} node */
  const cardOf = (node) => node.closest(".card") ?? node.closest(".panel");

  /** The notes that come straight after a heading or a chart. @type {(node: Element | null) => string} */
  const notesAfter = (node) => {
    const next = node?.nextElementSibling;
    if (!next?.matches(".note, .finding, .footnote")) return "";
    return `${next.textContent?.replace(INSTRUCTIONS, "")} ${notesAfter(next)}`;
  };

  /**
   * Charts that share a card go by their own labels, and the card's note is about the first of them.
   * @type {(node: Element, card: Element, label: string) => [title: string, note: string]}
   */
  const headingOf = (node, card, label) => {
    const heading = node.querySelector("h2") ?? card.querySelector("h2");
    const charts = node.matches(".chart") ? [...card.querySelectorAll(".chart")] : [node];
    const title = charts.length > 1 ? label : heading?.textContent;
    return [title || label, (charts[0] === node ? notesAfter(heading) : "") + notesAfter(node)];
  };

  /** @type {(node: Element, card: Element, savable: Savable, format: "svg" | "png" | "csv") => Promise<SavedFile>} */
  const fileOf = async (node, card, { label, draw }, format) => {
    // The server answers for the URL, so the file would not be what is on screen.
    if (node.closest("[data-outdated], [data-poll]") || !node.isConnected) throw new Error(STILL_LOADING);
    if (node.matches(".pies, .chart") && !node.querySelector(".js-plotly-plot")) throw new Error(STILL_LOADING);
    const query = new URLSearchParams(location.search);
    const isOfSelection = node.matches(".pies, .breakdown, .periods-frame, .legend-frame");
    query.set("item", label);
    if (isOfSelection) query.set("of", wordsIn(card, "h2"));
    const address = `/download/${node.closest(".panel")?.id}`;
    if (format === "csv" || !draw) return slicewise.download.fetched(`${address}/table?${query}`);
    const [title, note] = headingOf(node, card, label);
    const [drawing, { name, source }] = await Promise.all([
      draw(),
      slicewise.request(`${address}/caption?${query}`, (answer) => answer.json()),
    ]);
    const content = await slicewise.picture.file(slicewise.picture.svg(title, note, drawing, source), format);
    return { name: `${name}.${format}`, content };
  };

  /** @type {(node: HTMLElement, card: Element, menu: HTMLDetailsElement) => HTMLElement[]} */
  const menuRow = (node, card, menu) => {
    const savable = () => KINDS[Object.keys(KINDS).find((selector) => node.matches(selector)) ?? ""](node, card);
    const { label, draw } = savable();
    if (!label) return [];
    const opener = /** @type {HTMLElement} */ (menu.firstElementChild);
    /** @param {"svg" | "png" | "csv"} format */
    const button = (format) => {
      const onclick = () => {
        menu.open = false;
        opener.focus();
        slicewise.download.save(opener, label, () => fileOf(node, card, savable(), format));
      };
      const name = format.toUpperCase();
      return element("button", { type: "button", class: "button", "aria-label": `${label} as ${name}`, onclick }, name);
    };
    return [element("li", {}, element("span", {}, label), draw ? [button("svg"), button("png")] : button("csv"))];
  };

  /** The rows are made when it opens, so that nothing is done while the page changes. @param {Element} card */
  const newMenu = (card) => {
    const rows = element("ul");
    const onclick = () => {
      if (menu.open) return;
      const nodes = /** @type {HTMLElement[]} */ ([...card.querySelectorAll(SAVABLE)]);
      rows.replaceChildren(...nodes.flatMap((node) => (cardOf(node) === card ? menuRow(node, card, menu) : [])));
    };
    const opener = element("summary", { title: "Download", "aria-label": "Download", onclick });
    const menu = element("details", { class: "popover save" }, opener, rows);
    return menu;
  };

  document.addEventListener("slicewise:content", () => {
    const cards = new Set([...document.querySelectorAll(SAVABLE)].map(cardOf));
    for (const menu of document.querySelectorAll(".save")) {
      if (!cards.delete(menu.parentElement)) menu.remove();
    }
    for (const card of cards) card?.prepend(newMenu(card));
  });
})();
