// A place's pie in one period, with the table of its slices and that of every type.
(() => {
  const { element, published } = window.slicewise;
  const { byId, estimate, marked, range, row, shape, table } = published;

  const RADIUS = 100;
  const HEADER = ["Type", "Share", "Estimate", "Likely range"];

  /** @type {(count: number, total: number) => string} */
  const share = (count, total) => {
    const percent = total && (100 * count) / total;
    if (percent > 0 && percent < 0.5) return "<1%";
    return percent >= 99.5 && percent < 100 ? ">99%" : `${Math.round(percent)}%`;
  };

  /** @type {(sizes: number[]) => number[]} */
  const largestFirst = (sizes) => [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a]);

  /**
   * A region's commonest types keep their colours as the period changes. Another takes one that is free.
   * @type {(data: PublicData, region: number, types: number[]) => string[]}
   */
  const coloursOf = (data, region, types) => {
    const palette = data.colours.slices;
    const overall = [...data.types.labels.keys()].map((type) =>
      data.periods.labels.reduce((sum, _, period) => sum + estimate(data, { region, period, type }).count, 0),
    );
    const usual = largestFirst(overall);
    const kept = types.map((type) => palette[usual.indexOf(type)]);
    const free = palette.filter((colour) => !kept.includes(colour));
    return kept.map((colour) => colour ?? free.shift());
  };

  /** @type {(slices: { name: string, count: number, colour: string }[], total: number) => SVGElement} */
  const drawing = (slices, total) => {
    /** @param {number} count */
    const rim = (count) => {
      const angle = (2 * Math.PI * count) / total;
      return `${RADIUS * Math.sin(angle)} ${-RADIUS * Math.cos(angle)}`;
    };
    let before = 0;
    const wedges = slices.map(({ name, count, colour }) => {
      // In two halves, since one arc cannot make a whole circle.
      const arcs = [count / 2, count].map((part) => `A${RADIUS} ${RADIUS} 0 0 1 ${rim(before + part)}`).join("");
      const d = `M${count < total ? "0 0L" : ""}${rim(before)}${arcs}Z`;
      before += count;
      return shape("path", { d, fill: colour }, shape("title", {}, `${name}: ${share(count, total)}`));
    });
    const viewBox = [-RADIUS - 1, -RADIUS - 1, 2 * RADIUS + 2, 2 * RADIUS + 2].join(" ");
    return shape("svg", { viewBox, role: "img", "aria-label": "A pie chart. The table has its numbers." }, ...wedges);
  };

  /** @param {string} colour */
  const swatch = (colour) => element("span", { class: "swatch", style: `--colour: ${colour}` });

  published.showPie = (data, view) => {
    const { labels, names } = data.types;
    const estimates = labels.map((_, type) => estimate(data, { ...view, type }));
    const ranked = largestFirst(estimates.map(({ count }) => count));
    const largest = ranked.slice(0, data.colours.slices.length).filter((type) => estimates[type].count > 0);
    const colours = coloursOf(data, view.region, largest);
    const inSlices = largest.reduce((sum, type) => sum + estimates[type].count, 0);
    // The total has noise of its own, so it only says how much the types without a slice have.
    const stated = estimate(data, { ...view, type: labels.length }).count;
    const hasRest = estimates.filter(({ count }) => count > 0).length > largest.length;
    const total = hasRest ? Math.max(stated, inSlices) : inSlices;

    /** @type {(type: number, colour?: string) => HTMLElement} */
    const typeRow = (type, colour) => {
      const { count } = estimates[type];
      const cells = [share(count, total), marked(estimates[type]), range(estimates[type])];
      return row("type", labels[type], [colour && swatch(colour), names[type]], cells, type === view.type);
    };
    const slices = largest.map((type, at) => ({
      name: names[type],
      count: estimates[type].count,
      colour: colours[at],
    }));
    const rows = largest.map((type, at) => typeRow(type, colours[at]));
    const rest = total - inSlices;
    if (rest > 0) {
      const [name, colour] = ["All remaining types", data.colours.rest];
      slices.push({ name, count: rest, colour });
      const isMeasured = estimates.every(({ origin }, type) => origin === "measured" || largest.includes(type));
      const shown = marked({ count: rest, origin: isMeasured ? "measured" : "modelled" });
      // Ranges do not add up, so this sum has none.
      const cells = [share(rest, total), shown, "–"].map((cell) => element("td", {}, cell));
      rows.push(element("tr", { class: "rest" }, element("td", { class: "words" }, swatch(colour), name), cells));
    }

    const { count, low, high } = estimates[ranked[0]];
    let doubt = total > 0 && high - low >= count ? "even its largest slice has a wide range" : "";
    if (inSlices - stated > stated / 10) doubt ||= "noise has made its slices add up to more than the total";
    const when = data.periods.labels.length > 1 ? ` in ${data.times.names[view.period]}` : "";
    byId("pie-marks").hidden = estimates.every(({ origin }) => origin === "measured");
    byId("pie-title").textContent = total ? `Kinds of record${when}` : "There is no pie, since every estimate is 0.";
    byId("pie").replaceChildren(...(total ? [drawing(slices, total)] : []));
    byId("slices").replaceChildren(...(total ? [table(HEADER, rows)] : []));
    byId("pie-caution").textContent = doubt && `This pie is rough: ${doubt}.`;
    byId("more-types").hidden = largest.length === labels.length;
    const everyRow = ranked.map((type) => typeRow(type));
    byId("every-type").replaceChildren(table(HEADER, everyRow));
  };
})();
