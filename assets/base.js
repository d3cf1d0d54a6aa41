// Building elements, and filling each [data-widget] from its data-spec. The app and the report share this.
(() => {
  const slicewise = (window.slicewise ??= {});
  slicewise.widgets ??= {};

  // Plotly fetches a world outline from a CDN even for a map that hides it, unless it finds one here.
  // This can go when go.Choropleth stops doing so; a browser test counts outside requests.
  window.PlotlyGeoAssets = {
    topojson: { world_110m: { type: "Topology", objects: {}, arcs: [] } },
  };

  // Children that are strings become text nodes, so a user's label is never read as markup.
  slicewise.element = (tag, attributes = {}, ...children) => {
    const node = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
      else if (value !== false && value != null) node.setAttribute(name, value);
    }
    node.append(...children.flat(2).filter((child) => child != null && child !== false));
    return node;
  };

  slicewise.draw = (node, spec) => {
    node.toggleAttribute("data-poll", Boolean(spec.pending));
    if (spec.error) {
      node.parts = null;
      node.replaceChildren(slicewise.element("p", { class: "problem", role: "alert" }, spec.error));
    } else if (spec.pending) {
      // A chart that is already drawn stays, with its zoom, until the new one is ready.
      if (!node.parts) node.replaceChildren(slicewise.element("p", { class: "working" }, `${spec.pending}…`));
    } else {
      slicewise.widgets[node.dataset.widget](node, spec);
    }
  };

  const fillWidgets = () => {
    for (const node of document.querySelectorAll("[data-widget][data-spec]")) {
      if (node.drawnSpec === node.dataset.spec) continue;
      node.drawnSpec = node.dataset.spec;
      slicewise.draw(node, JSON.parse(node.dataset.spec));
    }
    document.dispatchEvent(new Event("slicewise:content"));
  };

  // plotly.js is deferred, and has run by the time of this event.
  document.addEventListener("DOMContentLoaded", () => {
    const outsideCharts = (change) => !change.target.closest?.("svg");
    new MutationObserver((changes) => changes.some(outsideCharts) && fillWidgets()).observe(document.body, {
      subtree: true,
      childList: true,
      attributeFilter: ["data-spec"],
    });
    fillWidgets();
  });
})();
