// The small pieces that the public page's map, pie and trend share.
(() => {
  const slicewise = window.slicewise;
  const { element } = slicewise;
  const parts = (slicewise.published = /** @type {PublicParts} */ ({}));

  const numbers = new Intl.NumberFormat("en");

  parts.byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  parts.estimate = (data, { region, period, type }) => {
    const at = region * data.periods.labels.length + period;
    const [count, margin] = [data.counts[type][at], data.margins[type][at]];
    return { count, margin, low: Math.max(count - margin, 0), high: count + margin };
  };

  parts.number = (value) => numbers.format(value);

  parts.range = ({ low, high }) => `${parts.number(low)} to ${parts.number(high)}`;

  parts.subject = (data, type) => data.types.names[type] ?? "All records";

  parts.roundUp = (value) => {
    const unit = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
    const round = [1, 1.2, 1.6, 2, 3, 4, 5, 6, 8].map((step) => step * unit);
    return round.find((end) => end >= value && end % 2 === 0) ?? 10 * unit;
  };

  parts.shape = (tag, attributes, ...children) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
    node.append(...children);
    return node;
  };

  parts.table = (header, rows) => {
    const titles = header.map((title, at) => element("th", { scope: "col", class: !at && "words" }, title));
    return element("table", {}, element("thead", {}, element("tr", {}, titles)), element("tbody", {}, rows));
  };

  parts.row = (key, value, name, cells, isCurrent) => {
    // A second click on a type goes back to all records.
    const onclick = () => slicewise.view.set({ [key]: isCurrent && key === "type" ? null : value });
    const button = element("button", { type: "button", class: "link", value, onclick }, name);
    return element(
      "tr",
      { "aria-current": String(isCurrent) },
      element("td", { class: "words" }, button),
      cells.map((cell) => element("td", {}, cell)),
    );
  };
})();
