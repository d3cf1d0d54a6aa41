// The map widget: a drawing with its title, buttons and legend. The map-*.js scripts each do one part of the drawing.
(() => {
  const slicewise = window.slicewise;
  const map = (slicewise.map ??= /** @type {MapParts} */ ({}));
  const { element } = slicewise;

  const BUTTON_ZOOM = 1.6;
  const INSETS = "Boxed parts lie far off, and are not to scale.";

  /** @type {() => MapView[]} */
  const viewsOnPage = () =>
    [...document.querySelectorAll("[data-widget=map]")].flatMap((node) => built.get(node)?.view ?? []);

  /** The maps that move with this one. @type {(view: MapView) => MapView[]} */
  const linkedTo = (view) => {
    const { link } = view.shown().data;
    return link ? viewsOnPage().filter((other) => other !== view && other.shown().data.link === link) : [];
  };

  const build = () => {
    /** @type {MapView} */
    const view = map.view(() => linkedTo(view));
    /** @type {(text: string, label: string, onclick: () => void) => HTMLElement} */
    const button = (text, label, onclick) =>
      element("button", { type: "button", "aria-label": label, title: label, onclick }, text);
    const zoom = element(
      "div",
      { class: "zoom" },
      button("+", "Zoom in", () => view.actions.zoom(BUTTON_ZOOM)),
      button("−", "Zoom out", () => view.actions.zoom(1 / BUTTON_ZOOM)),
      button("↺", "Show the whole map", view.actions.showWhole),
    );
    const parts = {
      title: element("h2"),
      note: element("p", { class: "note" }),
      drawing: element("div", { class: "map-drawing" }, view.plot, zoom),
      legend: element("div", { class: "map-legend" }),
      footnote: element("p", { class: "footnote" }),
    };
    return { view, zoom, parts, shapes: /** @type {PackedScene | null} */ (null) };
  };

  /** @type {WeakMap<Element, ReturnType<typeof build>>} */
  const built = new WeakMap();
  /** What each map was last asked to draw. @type {WeakMap<Element, MapData>} */
  const asked = new WeakMap();

  slicewise.widgets.map = async (node, data) => {
    asked.set(node, data);
    const shapes = await map.scenes.load(data.figure.shapes);
    if (asked.get(node) !== data) return;
    const scene = map.scenes.of(shapes, data.figure.ranked_by ?? data.figure.values);
    const widget = built.get(node) ?? build();
    const { view, zoom, parts } = widget;
    parts.title.textContent = data.title;
    parts.note.textContent = data.note;
    const footnote = `${data.footnote} ${scene.frames.length ? INSETS : ""}`.trim();
    parts.footnote.textContent = footnote;
    parts.legend.replaceChildren(...map.legend(data.figure, scene));
    zoom.hidden = scene.named;
    parts.drawing.style.setProperty("--aspect", String(scene.width / scene.height));
    parts.drawing.classList.toggle("full-corners", scene.tiled ? !scene.named : scene.frames.length > 0);
    if (!built.has(node)) node.replaceChildren(...Object.values(parts));
    built.set(node, widget);
    view.show(scene, { ...data, footnote }, widget.shapes === shapes);
    widget.shapes = shapes;
  };

  map.regions = (node) => built.get(node)?.view.regions() ?? null;

  map.picture = (node, width) => {
    const shown = built.get(node)?.view.shown();
    return shown ? map.painter.picture(shown, width) : null;
  };

  /** @param {(view: MapView) => void} act */
  const onEveryMap = (act) => () => viewsOnPage().forEach(act);

  const followSelection = onEveryMap((view) => view.select(slicewise.selection?.region));
  /** @param {Event} event */
  const reveal = (event) => {
    const closely = event instanceof CustomEvent && event.detail;
    for (const view of viewsOnPage()) view.bringIntoView(slicewise.view.get("region"), closely);
  };
  const paintForPaper = onEveryMap((view) => view.setPrinting(true));
  const paintForScreen = onEveryMap((view) => view.setPrinting(false));
  document.addEventListener("slicewise:select", followSelection);
  document.addEventListener("slicewise:reveal", reveal);
  addEventListener("beforeprint", paintForPaper);
  addEventListener("afterprint", paintForScreen);
})();
