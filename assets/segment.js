// A region's table, a segment's pies and its breakdown, drawn from visualizer/figures/segment_view.py's data.
(() => {
  const slicewise = window.slicewise;
  const { element, widgets } = slicewise;

  const periodTable = (region) => {
    const head = element(
      "tr",
      {},
      element("th", { class: "words noun" }, region.noun),
      region.columns.map(([name, meaning]) => element("th", { title: meaning }, name)),
    );
    const rows = region.rows.map(({ period, name, score, cells: [shown, ...rest] }) =>
      element(
        "tr",
        { "data-period": period, onclick: () => slicewise.view.set({ region: region.label, period }) },
        element("td", { class: "words" }, element("button", { type: "button", name: "row", value: period, class: "link" }, name)),
        element("td", {}, score != null && element("span", { class: "meter" }, element("span", { style: `width:${score * 100}%` })), shown),
        rest.map((cell) => element("td", { class: Number(cell) === 0 && "zero" }, cell)),
      ),
    );
    return element("table", { class: "periods" }, element("thead", {}, head), element("tbody", {}, rows));
  };

  const stepThroughRows = (event) => {
    const row = event.target.closest("tr");
    const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
    if (!next) return;
    event.preventDefault();
    next.querySelector("button").focus();
    next.click();
  };

  const breakdown = ({ title, steps, cap }) => [
    element("h3", {}, title),
    ...steps.map((step) =>
      element(
        "div",
        { class: `step ${step.key}` },
        element("span", {}, step.label),
        element("span", { class: "track" }, element("span", { class: `fill ${step.key}`, style: `left:${step.from * 100}%;width:${step.size * 100}%` })),
        element("b", {}, step.text),
      ),
    ),
    element("p", { class: "footnote" }, cap),
  ];

  const legend = (segment) => {
    const numbers = (pairs) => pairs.map(([share, count]) => [element("td", {}, share), element("td", { class: "zero" }, count)]);
    const rows = segment.legend.map(({ name, colour, mark, cells }) =>
      element(
        "tr",
        {},
        element("td", { class: "words" }, element("span", { class: `swatch ${mark}`, style: `--colour:${colour}` }), name, mark && " ", mark && element("span", { class: `tag ${mark}` }, mark)),
        numbers(cells),
      ),
    );
    const under = (label, at) =>
      element("tr", {}, element("td", { class: "words" }, label), segment.pies.map((pie) => element("td", { colspan: 2 }, pie.under[at])));
    return element(
      "table",
      { class: "legend" },
      element(
        "thead",
        {},
        element("tr", {}, element("th", { class: "words", rowspan: 2 }, "Record type"), segment.pies.map((pie) => element("th", { colspan: 2 }, pie.title))),
        element("tr", {}, segment.pies.map(() => [element("th", {}, "of pie"), element("th", {}, "records")])),
      ),
      element("tbody", {}, rows),
      element("tfoot", {}, under(`Left out: types under ${segment.threshold}`, 1), under("as a share of all records", 0)),
    );
  };

  const build = (node) => {
    const scroller = (label, extra) => element("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": label, ...extra });
    const parts = (node.parts = {
      region: element("h2"),
      standing: element("p", { class: "note" }),
      table: scroller("Scores by period", { onkeydown: stepThroughRows }),
      steps: element("div", { class: "breakdown" }),
      title: element("h2"),
      chosen: element("p", { class: "note" }),
      sentence: element("p", { class: "sentence", "aria-live": "polite" }),
      captions: element("div", { class: "pie-captions" }),
      plot: element("div", { class: "plot", role: "img", "aria-label": "The pies. The table below has their numbers." }),
      blanks: element("div", { class: "pie-blanks" }),
      legend: scroller("Slices"),
    });
    node.replaceChildren(
      element("section", { class: "card table-card" }, parts.region, parts.standing, parts.table, parts.steps),
      element(
        "section",
        { class: "card pies-card" },
        element("div", { class: "title-row" }, parts.title, parts.chosen),
        parts.sentence,
        parts.captions,
        element("div", { class: "pies" }, parts.plot, parts.blanks),
        parts.legend,
      ),
    );
  };

  const showRegion = (parts, region, period) => {
    parts.region.textContent = region.title;
    parts.standing.textContent = region.standing;
    // The table stays while only the period changes, and so do the keyboard's focus and the scroll.
    const content = JSON.stringify(region);
    if (parts.table.content !== content) parts.table.replaceChildren(periodTable(region));
    parts.table.content = content;
    let current;
    for (const row of parts.table.querySelectorAll("tbody tr")) {
      const selected = row.dataset.period === period;
      row.setAttribute("aria-current", selected);
      row.querySelector("button").tabIndex = selected ? 0 : -1;
      if (selected) current = row;
    }
    if (region.rows.length <= 12) return;
    const top = current.offsetTop - parts.table.scrollTop;
    if (top < 30 || top > parts.table.clientHeight - 30) parts.table.scrollTop = current.offsetTop - parts.table.clientHeight / 2;
  };

  widgets.segment = (node, { region, segment, chosen, layout, config }) => {
    if (!node.parts) build(node);
    const parts = node.parts;
    const traces = segment.pies.map((pie, at) => ({ ...layout.data[at], ...pie.trace }));
    Plotly.react(parts.plot, traces, { ...layout.layout }, config);
    parts.title.textContent = segment.title;
    parts.chosen.textContent = chosen;
    parts.sentence.textContent = segment.sentence;
    parts.captions.replaceChildren(...segment.pies.map((pie) => element("div", {}, element("b", {}, pie.title), " ", element("span", {}, pie.records))));
    parts.blanks.replaceChildren(...segment.pies.map((pie) => element("div", {}, pie.blank && element("p", {}, pie.blank))));
    parts.legend.replaceChildren(legend(segment));
    parts.steps.replaceChildren(...segment.breakdowns.flatMap(breakdown));
    showRegion(parts, region, segment.period);
    slicewise.select({ region: region.label, period: segment.period });
  };
})();
