// Building elements, and filling each [data-widget] from its data-spec. The app and the report share this.
(() => {
  const slicewise = (window.slicewise ??= /** @type {Slicewise} */ ({}));
  slicewise.widgets ??= /** @type {Slicewise["widgets"]} */ ({});

  // Children that are strings become text nodes, so a user's label is never read as markup.
  slicewise.element = (tag, attributes = {}, ...children) => {
    const node = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (name.startsWith("on")) node.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
      else if (value !== false && value !== null && value !== undefined) node.setAttribute(name, String(value));
    }
    const given = children.flat(2).filter((child) => child !== null && child !== undefined && child !== false);
    node.append(.../** @type {(Node | string)[]} */ (given));
    return node;
  };

  // Plotly takes a finger on a chart for a drag, and the page cannot scroll. A tap still reaches it, as a click.
  addEventListener(
    "touchstart",
    (event) => {
      const chart = event.target instanceof Element && event.target.closest(".js-plotly-plot");
      if (chart && !chart.closest(".map")) event.stopPropagation();
    },
    { capture: true, passive: true },
  );

  /** What a widget had drawn before a message took its place. @type {WeakMap<HTMLElement, Node[]>} */
  const setAside = new WeakMap();

  /**
   * @param {HTMLElement} node
   * @param {HTMLElement} message
   */
  const showInstead = (node, message) => {
    if (!setAside.has(node)) setAside.set(node, [...node.childNodes]);
    node.replaceChildren(message);
  };

  slicewise.draw = (node, spec) => {
    node.toggleAttribute("data-poll", Boolean(spec.pending));
    if (spec.error) return showInstead(node, slicewise.element("p", { class: "problem", role: "alert" }, spec.error));
    if (spec.pending) {
      // A chart that is already drawn stays, with its zoom, until the new one is ready.
      if (node.hasChildNodes() && !setAside.has(node)) return undefined;
      return showInstead(node, slicewise.element("p", { class: "working" }, `${spec.pending}…`));
    }
    const earlier = setAside.get(node);
    if (earlier) node.replaceChildren(...earlier);
    setAside.delete(node);
    return slicewise.widgets[/** @type {keyof WidgetData} */ (node.dataset.widget)](node, /** @type {never} */ (spec));
  };

  /** @type {WeakMap<HTMLElement, string>} */
  const drawnSpecs = new WeakMap();

  const fillWidgets = () => {
    for (const node of document.querySelectorAll("[data-widget]")) {
      if (!(node instanceof HTMLElement) || !node.dataset.spec || drawnSpecs.get(node) === node.dataset.spec) continue;
      drawnSpecs.set(node, node.dataset.spec);
      slicewise.draw(node, JSON.parse(node.dataset.spec));
    }
    document.dispatchEvent(new Event("slicewise:content"));
  };

  /** @param {MutationRecord} change */
  const isOutsideCharts = ({ target }) => !(target instanceof Element && target.closest("svg"));

  document.addEventListener("DOMContentLoaded", () => {
    new MutationObserver((changes) => changes.some(isOutsideCharts) && fillWidgets()).observe(document.body, {
      subtree: true,
      childList: true,
      attributeFilter: ["data-spec"],
    });
    fillWidgets();
  });
})();
