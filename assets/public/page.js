// The public page's view. It lives after the # in the address, so that a link, a reload and Back all work.
(() => {
  const slicewise = window.slicewise;
  const { element, published, widgets } = slicewise;
  const { byId, estimate, number, range } = published;

  const MOST_PLACES_TO_LIST = 500;
  const LEAST_IN_SIGHT = 240;

  const address = () => new URLSearchParams(location.hash.slice(1));

  /** What the address does not name is the latest period, and all records. @type {(data: PublicData) => PublicView} */
  const viewOf = ({ regions, periods, types }) => {
    /** @type {(key: string, axis: PublicAxis, otherwise: number) => number} */
    const position = (key, { labels }, otherwise) => {
      const at = labels.indexOf(/** @type {string} */ (address().get(key)));
      return at < 0 ? otherwise : at;
    };
    return {
      region: position("region", regions, regions.labels.length > 1 ? -1 : 0),
      period: position("period", periods, periods.labels.length - 1),
      type: position("type", types, types.labels.length),
    };
  };

  /** @type {(data: PublicData, view: PublicView) => void} */
  const showHeadline = (data, view) => {
    const found = estimate(data, view);
    const members = data.members[view.region];
    const what = [found.count === 1 ? "record" : "records"];
    if (view.type < data.types.names.length) what.push(`of ${data.types.names[view.type]}`);
    if (data.periods.labels.length > 1) what.push(`in ${data.periods.names[view.period]}`);
    byId("place-name").textContent = data.regions.names[view.region];
    byId("members").textContent = members.length > 1 ? `Counted together: ${members.join(", ")}.` : "";
    byId("headline").replaceChildren(element("strong", {}, `About ${number(found.count)}`), ` ${what.join(" ")}`);
    byId("range").textContent = `Give or take ${number(found.margin)}, so likely ${range(found)}.`;
    byId("caution").textContent = found.low === 0 && found.count > 0 ? "The true number could be 0." : "";
  };

  /** The period and type on the map. */
  let mapped = "";

  /** @param {PublicData} data */
  const show = (data) => {
    const view = viewOf(data);
    byId("choose").hidden = view.region >= 0;
    byId("place").hidden = view.region < 0;
    if (view.region >= 0) for (const part of [showHeadline, published.showPie, published.showTrend]) part(data, view);
    slicewise.selection = { region: data.regions.labels[view.region] };
    if (data.shapes && mapped !== `${view.period} ${view.type}`) {
      mapped = `${view.period} ${view.type}`;
      widgets.map(byId("map"), published.mapData(data, view));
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

  /** @param {HTMLElement} node */
  const bringIntoSight = (node) => {
    const { top } = node.getBoundingClientRect();
    if (top < byId("pickers").offsetHeight || top > innerHeight - LEAST_IN_SIGHT) node.scrollIntoView();
  };

  /** @param {PublicData} data */
  const addPickers = ({ periods, types }) => {
    /** @type {(axis: PublicAxis) => [string, string][]} */
    const options = ({ labels, names }) => labels.map((label, at) => [label, names[at]]);
    /** @param {SelectData} control */
    const add = (control) =>
      widgets.select(
        byId("pickers").appendChild(element("div", { class: "control", "data-widget": "select" })),
        control,
      );
    const latest = periods.labels[periods.labels.length - 1];
    const byName = options(types).sort(([, a], [, b]) => a.localeCompare(b, "en", { numeric: true }));
    if (periods.labels.length > 1) add({ key: "period", label: "When", options: options(periods), value: latest });
    if (byName.length > 1) add({ key: "type", label: "What", options: [["", "All records"], ...byName], value: "" });
  };

  /** @param {PublicData} data */
  const addPlaces = ({ places, areas, findNoun: noun }) => {
    widgets.search(byId("find"), { key: "region", label: `Find your ${noun}`, noun, options: [...places, ...areas] });
    byId("all-places").addEventListener("click", () => {
      slicewise.view.set({ region: null });
      byId("places").querySelector("button")?.focus();
    });
    if (places.length > MOST_PLACES_TO_LIST) return;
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
        if (changes.region) bringIntoSight(byId("place"));
      },
    });
    slicewise.reveal = () => document.dispatchEvent(new Event("slicewise:reveal"));
    byId("needs").remove();
    byId("explorer").hidden = false;
    addPickers(data);
    if (data.regions.labels.length > 1) addPlaces(data);
    show(data);
    if (address().has("region") && !byId("place").hidden) bringIntoSight(byId("place"));
    addEventListener("popstate", () => show(data));
    addEventListener(
      "resize",
      () => byId("place").hidden || keepingFocus(() => published.showTrend(data, viewOf(data))),
    );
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
    .then((data) => start(/** @type {PublicData} */ (data)))
    .finally(() => document.body.removeAttribute("aria-busy"));
})();
