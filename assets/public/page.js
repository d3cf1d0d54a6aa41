// The public page's view. It lives after the # in the address, so that a link, a reload and Back all work.
(() => {
  const slicewise = window.slicewise;
  const { element, published, widgets } = slicewise;
  const { byId, revealAnswer } = published;

  const MOST_PLACES_TO_LIST = 500;

  const address = () => new URLSearchParams(location.hash.slice(1));

  /** What the address does not name is all regions, and all records. @type {(data: PublicData) => PublicView} */
  const viewOf = ({ regions, times, types, opening }) => {
    /** @type {(key: string, axis: { labels: string[] }, otherwise: number) => number} */
    const position = (key, { labels }, otherwise) => {
      const at = labels.indexOf(/** @type {string} */ (address().get(key)));
      return at < 0 ? otherwise : at;
    };
    return {
      region: position("region", regions, regions.labels.length > 1 ? regions.labels.length : 0),
      period: position("period", times, opening),
      type: position("type", types, types.labels.length),
    };
  };

  /** The period and type on the map. */
  let mapped = "";

  /** @param {PublicData} data */
  const show = (data) => {
    const view = viewOf(data);
    byId("all-places").hidden = data.regions.labels.length < 2 || view.region === data.regions.labels.length;
    for (const part of [published.showAnswer, published.showPie, published.showTrend]) part(data, view);
    slicewise.selection = { region: data.regions.labels[view.region] };
    if (data.shapes && mapped !== `${view.period} ${view.type}`) {
      mapped = `${view.period} ${view.type}`;
      published.showMap(data, view);
    }
    for (const name of ["slicewise:select", "slicewise:view"]) document.dispatchEvent(new Event(name));
  };

  /** A table is drawn anew after a click in it, and the keyboard must keep its place. @param {() => void} redraw */
  const keepingFocus = (redraw) => {
    const button = document.activeElement;
    const frame = button?.closest("table")?.parentElement;
    redraw();
    if (!frame || !(button instanceof HTMLButtonElement)) return;
    [...frame.querySelectorAll("button")].find(({ value }) => value === button.value)?.focus({ preventScroll: true });
  };

  /** @param {PublicData} data */
  const addPickers = ({ periods, times, types, opening }) => {
    /** @type {(axis: PublicData["times"]) => [string, string][]} */
    const options = ({ labels, names }) => labels.map((label, at) => [label, names[at]]);
    /** @param {SelectData} control */
    const add = (control) =>
      widgets.select(
        byId("pickers").appendChild(element("div", { class: "control", "data-widget": "select" })),
        control,
      );
    const latestFirst = options(times).reverse();
    const byName = options(types).sort(([, a], [, b]) => a.localeCompare(b, "en", { numeric: true }));
    if (periods.labels.length > 1)
      add({ key: "period", label: "When", options: latestFirst, value: times.labels[opening] });
    if (byName.length > 1) add({ key: "type", label: "What", options: [["", "All records"], ...byName], value: "" });
  };

  /** @param {PublicData} data */
  const addPlaces = ({ regions, places, areas, mapNames, findNoun: noun }) => {
    /** @type {[string, string][]} */
    const onTheMap = mapNames.map(([at, name]) => [regions.labels[at], `${name} (${regions.names[at]})`]);
    const options = [...places, ...areas, ...onTheMap];
    widgets.search(byId("find"), { key: "region", label: `Find your ${noun}`, noun, options });
    byId("all-places").addEventListener("click", () => {
      slicewise.view.set({ region: null });
      byId("place-name").focus();
    });
    if (places.length > MOST_PLACES_TO_LIST) return;
    byId("choose").hidden = false;
    const buttons = places.map(([region, name]) =>
      element("button", { type: "button", class: "link", onclick: () => slicewise.view.set({ region }) }, name),
    );
    byId("places").append(...buttons.map((button) => element("li", {}, button)));
  };

  /** @param {PublicData} data */
  const start = (data) => {
    slicewise.view = /** @type {Slicewise["view"]} */ ({
      get: (key) => address().get(key) ?? undefined,
      set(changes) {
        const next = address();
        for (const [key, value] of Object.entries(changes)) {
          if (value) next.set(key, String(value));
          else next.delete(key);
        }
        if (`${next}` !== `${address()}`) history.pushState(null, "", `#${next}`);
        const wasInList = byId("places").contains(document.activeElement);
        keepingFocus(() => show(data));
        if (wasInList) byId("place-name").focus({ preventScroll: true });
        if (changes.region) revealAnswer();
      },
    });
    slicewise.reveal = () => document.dispatchEvent(new Event("slicewise:reveal"));
    byId("needs").remove();
    byId("explorer").hidden = false;
    addPickers(data);
    if (data.regions.labels.length > 1) addPlaces(data);
    show(data);
    if (location.hash) revealAnswer();
    addEventListener("popstate", () => show(data));
    // A link may be opened in a tab that has the page already.
    addEventListener("hashchange", revealAnswer);
    addEventListener("resize", () => keepingFocus(() => published.showTrend(data, viewOf(data))));
    // Following these links would put their target in the address, in place of the view.
    for (const link of document.querySelectorAll("nav a")) {
      link.addEventListener("click", (event) => {
        event.preventDefault();
        const section = byId(/** @type {HTMLAnchorElement} */ (link).hash.slice(1));
        section.scrollIntoView();
        section.focus({ preventScroll: true });
      });
    }
  };

  document.body.setAttribute("aria-busy", "true");
  slicewise
    .unpack("release")
    .then((data) => start(published.decoded(/** @type {PackedRelease} */ (data))))
    .finally(() => document.body.removeAttribute("aria-busy"));
})();
