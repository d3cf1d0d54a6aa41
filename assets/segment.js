// A region's table, a segment's pies and its breakdown, drawn from visualizer/figures/segment_view.py's data.
(() => {
  const slicewise = window.slicewise;
  const { element, widgets } = slicewise;

  const MOST_ROWS_WITHOUT_SCROLLING = 12;
  const MOST_SLICES_WITHOUT_SCROLLING = 40;
  const ROW_HEIGHT = 30;

  /** @param {number} share */
  const percent = (share) => `${share * 100}%`;

  /**
   * @param {string} label
   * @param {string} kind
   */
  const scroller = (label, kind) =>
    element("div", { class: `scroll ${kind}`, tabindex: 0, role: "group", "aria-label": label });

  /** @param {number} score */
  const meter = (score) => element("span", { class: "meter" }, element("span", { style: `width:${percent(score)}` }));

  /**
   * @param {string} region
   * @param {PeriodRow} row
   */
  const periodRow = (region, { period, name, score, cells: [scoreText, ...others] }) => {
    const button = element("button", { type: "button", name: "row", value: period, class: "link" }, name);
    return element(
      "tr",
      { "data-period": period, onclick: () => slicewise.view.set({ region, period }) },
      element("td", { class: "words" }, button),
      element("td", {}, score != null && meter(score), scoreText),
      others.map((cell) => element("td", { class: Number(cell) === 0 && "zero" }, cell)),
    );
  };

  /** @param {RegionView} region */
  const periodTable = (region) => {
    const head = element(
      "tr",
      {},
      element("th", { class: "words noun" }, region.noun),
      region.columns.map(([name, meaning]) => element("th", { title: meaning }, name)),
    );
    const rows = region.rows.map((row) => periodRow(region.label, row));
    return element("table", { class: "periods" }, element("thead", {}, head), element("tbody", {}, rows));
  };

  /** @param {KeyboardEvent} event */
  const stepThroughRows = (event) => {
    const row = event.target instanceof Element ? event.target.closest("tr") : null;
    const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
    const button = next?.querySelector("button");
    if (!button) return;
    event.preventDefault();
    button.focus();
    button.click();
  };

  /**
   * Marks the period's row, makes it the table's one stop for the Tab key, and scrolls it into sight.
   * @param {HTMLElement} frame
   * @param {string} period
   */
  const markPeriod = (frame, period) => {
    const rows = [...(frame.querySelector("tbody")?.rows ?? [])];
    const current = rows.find((row) => row.dataset.period === period);
    for (const row of rows) {
      row.setAttribute("aria-current", String(row === current));
      row.querySelector("button")?.setAttribute("tabindex", row === current ? "0" : "-1");
    }
    if (!current || rows.length <= MOST_ROWS_WITHOUT_SCROLLING) return;
    const top = current.offsetTop - frame.scrollTop;
    const inSight = top >= ROW_HEIGHT && top <= frame.clientHeight - ROW_HEIGHT;
    if (!inSight) frame.scrollTop = current.offsetTop - frame.clientHeight / 2;
  };

  /** @param {BreakdownStep} step */
  const breakdownStep = ({ key, label, from, size, text }) => {
    const bar = element("span", { class: `fill ${key}`, style: `left:${percent(from)};width:${percent(size)}` });
    return element(
      "div",
      { class: `step ${key}` },
      element("span", {}, label),
      element("span", { class: "track" }, bar),
      element("b", {}, text),
    );
  };

  /** @param {Breakdown} breakdown */
  const breakdownElements = ({ title, steps, cap }) => [
    element("h3", {}, title),
    ...steps.map(breakdownStep),
    element("p", { class: "footnote" }, cap),
  ];

  /** @param {LegendRow} row */
  const legendRow = ({ name, colour, mark, tag, cells }) => {
    const swatch = element("span", { class: `swatch ${mark}`, style: `--colour:${colour}` });
    const tagged = mark ? [" ", element("span", { class: `tag ${mark}` }, tag)] : [];
    return element(
      "tr",
      {},
      element("td", { class: "words" }, swatch, name, tagged),
      cells.flatMap(([share, count]) => [element("td", {}, share), element("td", { class: "zero" }, count)]),
    );
  };

  /** @param {SegmentView} segment */
  const legendTable = ({ pies, legend, threshold }) => {
    const titles = pies.map((pie) => element("th", { colspan: 2 }, pie.title));
    const units = pies.flatMap(() => [element("th", {}, "of pie"), element("th", {}, "records")]);
    const head = element(
      "thead",
      {},
      element("tr", {}, element("th", { class: "words", rowspan: 2 }, "Record type"), titles),
      element("tr", {}, units),
    );
    /**
     * @param {string} label
     * @param {(pie: PieView) => string} textFor
     */
    const footRow = (label, textFor) => {
      const cells = pies.map((pie) => element("td", { colspan: 2 }, textFor(pie)));
      return element("tr", {}, element("td", { class: "words" }, label), cells);
    };
    const foot = element(
      "tfoot",
      {},
      footRow(`Left out: types under ${threshold}`, ({ under: [, count] }) => count),
      footRow("as a share of all records", ({ under: [share] }) => share),
    );
    return element("table", { class: "legend" }, head, element("tbody", {}, legend.map(legendRow)), foot);
  };

  /** @param {PieView} pie */
  const pieCaption = (pie) => element("div", {}, element("b", {}, pie.title), " ", element("span", {}, pie.records));

  /** @param {PieView} pie */
  const whyBlank = (pie) => element("div", {}, pie.blank && element("p", {}, pie.blank));

  /**
   * A card is built once, and then shows one segment after another.
   * @typedef {{ section: HTMLElement, show: (data: SegmentData) => unknown }} Card
   */

  /** @returns {Card} */
  const tableCard = () => {
    const title = element("h2");
    const standing = element("p", { class: "note" });
    const frame = scroller("Scores by period", "periods-frame");
    const breakdowns = element("div", { class: "breakdown" });
    frame.addEventListener("keydown", stepThroughRows);
    let shownRegion = "";
    return {
      section: element("section", { class: "card table-card" }, title, standing, frame, breakdowns),
      show({ region, segment }) {
        title.textContent = region.title;
        standing.textContent = region.standing;
        breakdowns.replaceChildren(...segment.breakdowns.flatMap(breakdownElements));
        // The table stays while only the period changes, and so do the keyboard's focus and the scroll.
        const wantedRegion = JSON.stringify(region);
        if (wantedRegion !== shownRegion) frame.replaceChildren(periodTable(region));
        shownRegion = wantedRegion;
        frame.classList.toggle("long", region.rows.length > MOST_ROWS_WITHOUT_SCROLLING);
        markPeriod(frame, segment.period);
      },
    };
  };

  /** @returns {Card} */
  const piesCard = () => {
    const title = element("h2");
    const note = element("p", { class: "note" });
    const sentence = element("p", { class: "sentence", "aria-live": "polite" });
    const captions = element("div", { class: "pie-captions" });
    const description = "The pies. The table below has their numbers.";
    const plot = element("div", { class: "plot", role: "img", "aria-label": description });
    const blanks = element("div", { class: "pie-blanks" });
    const legend = scroller("Slices", "legend-frame");
    /** @param {SegmentData} data */
    const drawPies = ({ segment, layout: shared, config }) => {
      const traces = segment.pies.map((pie, place) => ({ ...shared.data[place], ...pie.trace }));
      // A tooltip under a resting pointer would keep the last segment's numbers.
      if (plot.querySelector(".hovertext")) Plotly.Fx.unhover(plot);
      // Plotly writes into the layout that it is given, and the report uses this one again.
      Plotly.react(plot, traces, { ...shared.layout }, config);
    };
    return {
      section: element(
        "section",
        { class: "card pies-card" },
        element("div", { class: "title-row" }, title, note),
        sentence,
        captions,
        element("div", { class: "pies" }, plot, blanks),
        legend,
      ),
      show(data) {
        const { segment, chosen } = data;
        // The words do not wait for plotly.js, and the style sheet holds the pies' place.
        const drawn =
          "Plotly" in window ? drawPies(data) : slicewise.loadPlotly().then(() => plot.isConnected && drawPies(data));
        title.textContent = segment.title;
        note.textContent = chosen;
        sentence.textContent = segment.sentence;
        captions.replaceChildren(...segment.pies.map(pieCaption));
        blanks.replaceChildren(...segment.pies.map(whyBlank));
        legend.replaceChildren(legendTable(segment));
        legend.classList.toggle("long", segment.legend.length > MOST_SLICES_WITHOUT_SCROLLING);
        return drawn;
      },
    };
  };

  /** @type {WeakMap<HTMLElement, { table: Card, pies: Card }>} */
  const builtCards = new WeakMap();

  /**
   * The node's cards. They are built again when a message has taken their place.
   * @param {HTMLElement} node
   */
  const cardsIn = (node) => {
    const built = builtCards.get(node);
    if (built && node.contains(built.table.section)) return built;
    const cards = { table: tableCard(), pies: piesCard() };
    builtCards.set(node, cards);
    node.replaceChildren(cards.table.section, cards.pies.section);
    return cards;
  };

  widgets.segment = (node, data) => {
    const { table, pies } = cardsIn(node);
    node.classList.toggle("one-period", data.region.one_period);
    const drawn = pies.show(data);
    table.show(data);
    slicewise.select({ region: data.region.label, period: data.segment.period });
    return drawn;
  };
})();
