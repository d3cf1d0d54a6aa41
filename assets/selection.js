// The selected segment: choosing it by a click in a Plotly chart, and marking it in every chart.
(() => {
  const slicewise = window.slicewise;

  const plots = () => /** @type {NodeListOf<PlotlyPlot>} */ (document.querySelectorAll(".js-plotly-plot"));

  /** Marking by class takes no time; a trace for it would redraw every point on each click. @param {PlotlyPlot} plot */
  const markSelection = (plot) => {
    const { selection } = slicewise;
    for (const old of plot.querySelectorAll(".selected")) old.classList.remove("selected");
    for (const group of /** @type {NodeListOf<PlotlyTraceGroup>} */ (plot.querySelectorAll(".trace.scatter"))) {
      const { meta, customdata } = group.__data__[0].trace;
      // A chart that leads to another page has no selection of its own.
      if (!meta?.selects || meta.path || !selection) continue;
      for (const mark of /** @type {NodeListOf<PlotlyMark>} */ (group.querySelectorAll(".point"))) {
        const labels = customdata[mark.__data__.i];
        if (!labels || !meta.selects.every((key, at) => labels[at] === selection[key])) continue;
        mark.classList.add("selected");
        mark.parentNode?.append(mark);
      }
    }
  };

  slicewise.select = (selection) => {
    slicewise.selection = selection;
    plots().forEach(markSelection);
    document.dispatchEvent(new Event("slicewise:select"));
  };

  slicewise.reveal = (closely = false) => {
    document.dispatchEvent(new CustomEvent("slicewise:reveal", { detail: closely }));
    const card = document.querySelector(".pies-card");
    if (!card) return;
    const { top } = card.getBoundingClientRect();
    if (top < 0 || top > innerHeight - 200) card.scrollIntoView({ block: "center" });
  };

  /** @param {PlotlyClick} event */
  const clicked = ({ points: [{ data, customdata }] }) => {
    const { selects, path } = data.meta ?? {};
    if (!selects || !customdata) return;
    slicewise.view.set(Object.fromEntries(selects.map((key, at) => [key, customdata[at]])), path);
    slicewise.reveal();
  };

  /**
   * A drag across a histogram asks for a range: rows first, then columns, each as first-last.
   * @param {PlotlyPlot} plot
   * @param {PlotlyDrag} [event]
   */
  const dragged = (plot, event) => {
    const { drags, sides } = plot.layout.meta ?? {};
    if (!drags || !sides || !event?.range) return;
    const spans = sides.length === 1 ? [event.range.x] : [event.range.y, event.range.x];
    /** @type {(span: number[], axis: number) => number[]} */
    const cells = (span, axis) =>
      span.map((at) => Math.min(Math.max(Math.round(at), 0), sides[axis] - 1)).sort((a, b) => a - b);
    slicewise.view.set({ [drags]: spans.map((span, axis) => cells(span, axis).join("-")).join(",") });
  };

  /** Plotly gives a plot a new `on` when it starts afresh, and drops the listeners. @type {WeakMap<Element, unknown>} */
  const listening = new WeakMap();

  document.addEventListener("slicewise:content", () => {
    for (const plot of plots()) {
      if (!plot.on || listening.get(plot) === plot.on) continue;
      plot.on("plotly_click", clicked);
      plot.on("plotly_selected", (/** @type {PlotlyDrag} */ event) => dragged(plot, event));
      plot.on("plotly_afterplot", () => markSelection(plot));
      listening.set(plot, plot.on);
      markSelection(plot);
    }
  });
})();
