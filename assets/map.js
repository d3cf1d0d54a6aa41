// The map, and selecting by a click in any chart.
(() => {
  const slicewise = window.slicewise;
  const { element, widgets } = slicewise;

  const zoom = (plot, factor) => {
    const scale = factor ? Math.max(plot._fullLayout.geo.projection.scale * factor, 1) : 1;
    const centred = scale === 1 ? { "geo.center": null, "geo.projection.rotation.lon": plot.homeLongitude } : {};
    Plotly.relayout(plot, { "geo.projection.scale": scale, ...centred });
  };

  const build = (node) => {
    const plot = element("div", { class: "plot", role: "img" });
    const button = (text, label, factor) =>
      element("button", { type: "button", "aria-label": label, title: label, onclick: () => zoom(plot, factor) }, text);
    node.parts = {
      title: element("h2"),
      note: element("p", { class: "note" }),
      zoom: element("div", { class: "zoom" }, button("+", "Zoom in", 1.6), button("−", "Zoom out", 1 / 1.6), button("↺", "Show the whole map", 0)),
      plot,
      legend: element("div", { class: "keys" }),
      footnote: element("p", { class: "footnote" }),
    };
    node.replaceChildren(...Object.values(node.parts));
  };

  const colourScale = ({ colorscale, zmin, zmax }) => {
    const stops = colorscale.map(([, hex]) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)));
    return (value) => {
      const place = Math.min(Math.max((value - zmin) / (zmax - zmin), 0), 1) * (stops.length - 1);
      const low = Math.min(Math.floor(place), stops.length - 2);
      return `rgb(${stops[low].map((part, at) => Math.round(part + (stops[low + 1][at] - part) * (place - low))).join(", ")})`;
    };
  };

  // Plotly projects every border again on any change, which takes ten times as long as new colours do. This sets
  // them, in the shapes and in what Plotly redraws and hovers from. A browser test holds it to Plotly's own result.
  const recolour = (plot, traces) => {
    traces.forEach(({ z, hovertext, ...trace }, index) => {
      if (!trace.customdata) return;
      for (const held of [plot.data[index], plot._fullData[index]]) Object.assign(held, { z, hovertext });
      const colour = colourScale(trace);
      for (const path of plot.querySelectorAll(".choroplethlocation")) {
        if (path.parentNode.__data__[0].trace.index !== index) continue;
        const point = path.__data__;
        Object.assign(point, { z: z[point.index], htx: hovertext[point.index] });
        path.setAttribute("fill", colour(point.z));
      }
    });
  };

  widgets.map = (node, spec) => {
    if (!node.parts) build(node);
    const { title, note, plot, legend, footnote } = node.parts;
    title.textContent = spec.title;
    note.textContent = spec.note;
    footnote.textContent = spec.footnote;
    legend.replaceChildren(...(spec.legend ?? []).map(([key, text]) => element("span", { class: `key ${key}` }, text)));
    node.parts.zoom.hidden = !spec.zoomable;
    plot.setAttribute("aria-label", `${spec.title}. ${spec.note}`);
    const { data, layout } = spec.figure;
    const rest = JSON.stringify(data.map(({ z, hovertext, geojson, ...trace }) => [trace, geojson?.features?.length ?? geojson]));
    if (rest === plot.rest && plot.querySelector(".choroplethlocation")) return recolour(plot, data);
    plot.rest = rest;
    plot.homeLongitude = layout.geo.projection.rotation.lon;
    // The layout on screen holds the zoom. The wheel is left to scroll the page.
    const kept = plot.layout?.geo && spec.zoomable ? { ...layout, geo: plot.layout.geo } : layout;
    return Plotly.react(plot, data, kept, { ...spec.config, scrollZoom: false });
  };

  // Outlining by class takes no time; a Plotly trace for it would redraw every shape on each click.
  const markSelection = (plot) => {
    for (const old of plot.querySelectorAll(".selected")) old.classList.remove("selected");
    for (const group of plot.querySelectorAll(".trace.choropleth, .trace.scatter")) {
      const trace = group.__data__[0].trace;
      const keys = trace.meta?.selects;
      // A chart that leads to another page has no selection of its own.
      if (!keys || trace.meta.path || !slicewise.selection) continue;
      for (const mark of group.querySelectorAll(".choroplethlocation, .point")) {
        const labels = trace.customdata[mark.__data__.index ?? mark.__data__.i];
        if (!labels || !keys.every((key, at) => labels[at] === slicewise.selection[key])) continue;
        mark.classList.add("selected");
        mark.parentNode.append(mark);
      }
    }
  };

  const plots = () => document.querySelectorAll(".js-plotly-plot");

  slicewise.select = (selection) => {
    const before = slicewise.selection;
    slicewise.selection = selection;
    for (const plot of plots()) {
      if (!plot.closest(".map") || before?.region !== selection.region) markSelection(plot);
    }
  };

  slicewise.reveal = () => {
    const card = document.querySelector(".pies-card");
    const top = card?.getBoundingClientRect().top;
    if (top < 0 || top > innerHeight - 200) card.scrollIntoView({ block: "center" });
  };

  const clicked = (plot, { points: [point] }) => {
    const { selects, path } = point.data.meta ?? {};
    if (!selects || !point.customdata) return;
    slicewise.view.set(Object.fromEntries(selects.map((key, at) => [key, point.customdata[at]])), path);
    if (!plot.closest(".map")) slicewise.reveal();
  };

  // A drag across a histogram asks for a range: rows first, then columns, each as first-last.
  const dragged = (plot, event) => {
    const { drags, sides } = plot.layout.meta ?? {};
    if (!drags || !event?.range) return;
    const spans = sides.length === 1 ? [event.range.x] : [event.range.y, event.range.x];
    const cells = (span, axis) => span.map((at) => Math.min(Math.max(Math.round(at), 0), sides[axis] - 1)).sort((a, b) => a - b);
    slicewise.view.set({ [drags]: spans.map((span, axis) => cells(span, axis).join("-")).join(",") });
  };

  document.addEventListener("slicewise:content", () => {
    for (const plot of plots()) {
      if (!plot.on || plot.listening === plot.on) continue;
      plot.on("plotly_click", (event) => clicked(plot, event));
      plot.on("plotly_selected", (event) => dragged(plot, event));
      plot.on("plotly_afterplot", () => markSelection(plot));
      plot.listening = plot.on;
      markSelection(plot);
    }
  });
})();
