// The small pieces that the public page's answer, map, pie and trend share.
(() => {
  const slicewise = window.slicewise;
  const { element } = slicewise;
  const parts = (slicewise.published = /** @type {PublicParts} */ ({}));

  const numbers = new Intl.NumberFormat("en");

  parts.byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  /** @type {Estimate["origin"][]} */
  const ORIGINS = ["measured", "partly modelled", "modelled"];
  // "0 to 4" tells something, although it is wide beside its estimate.
  const LEAST_WIDE_RANGE = 10;

  const FIRST_SIGN = "?".charCodeAt(0);

  /** Undoes `_by_type` of page_data.py. @param {string} text */
  const numbersIn = (text) => {
    const found = [];
    for (let at = 0, sixtyFours = 0; at < text.length; at++) {
      const remainder = text.charCodeAt(at) - FIRST_SIGN;
      if (remainder >= 0) found.push(64 * sixtyFours + remainder);
      sixtyFours = remainder >= 0 ? 0 : 10 * sixtyFours + Number(text[at]);
    }
    return found;
  };

  parts.decoded = (data) => {
    const [counts, lows, widths, origins] = data.numbers.map((texts) => texts.map(numbersIn));
    return { ...data, counts, lows, widths, origins };
  };

  parts.estimate = (data, { region, period, type }) => {
    const at = region * data.times.labels.length + period;
    const [count, low] = [data.counts[type][at], data.lows[type][at]];
    return { count, low, high: low + data.widths[type][at], origin: ORIGINS[data.origins[type][at]] };
  };

  parts.isWide = ({ count, low, high }) => high - low > Math.max(1.5 * count, LEAST_WIDE_RANGE);

  parts.measuredInstead = (data, view) => {
    const sum = { ...view, period: data.sumOf[view.period] ?? view.period };
    const [own, whole] = [view, sum].map((each) => parts.estimate(data, each).origin);
    return own === "modelled" && whole === "measured" ? sum : null;
  };

  parts.marked = ({ count, origin }) => parts.number(count) + (origin === "measured" ? "" : "*");

  parts.caption = (found) => {
    const origin = found.origin === "measured" ? "" : ` (${found.origin})`;
    return `${parts.number(found.count)}${origin}, likely ${parts.range(found)}`;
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
    const onclick = () => {
      slicewise.view.set({ [key]: isCurrent && key === "type" ? null : value });
      if (key === "type") parts.revealAnswer();
    };
    const button = element("button", { type: "button", class: "link", value, onclick }, name);
    return element(
      "tr",
      { "aria-current": String(isCurrent) },
      element("td", { class: "words" }, button),
      cells.map((cell) => element("td", {}, cell)),
    );
  };
})();
