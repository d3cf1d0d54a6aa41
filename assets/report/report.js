// The report's view. It picks among memos, maps, tables and pies that Python prepared, and computes nothing.
(() => {
  const slicewise = window.slicewise;
  const { element, draw, unpack } = slicewise;

  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  /**
   * A label such as "constructor" must not find what every object inherits.
   * @template Value
   * @param {Record<string, Value>} record
   * @param {string} label
   */
  const lookUp = (record, label) => (Object.hasOwn(record, label) ? record[label] : undefined);

  /** @type {Map<string, Promise<ReportRun>>} */
  const unpackedRuns = new Map();

  /** @param {string} position */
  const runAt = (position) => {
    const run = unpackedRuns.get(position) ?? /** @type {Promise<ReportRun>} */ (unpack(`run-${position}`));
    unpackedRuns.set(position, run);
    return run;
  };

  /** @type {Record<string, string>} */
  const view = { run: "0", colour: "score", period: "", region: "" };

  /** @type {PackedScene} */
  let shapes;

  /** @type {Map<string, MapData>} */
  const drawnMaps = new Map();

  /**
   * @param {string} id
   * @param {MapData} map
   * @param {string | null} path The id of the part that a click leads to. Such a map outlines no region.
   */
  const drawMap = (id, map, path = null) => {
    if (drawnMaps.get(id) === map) return;
    draw(byId(id), /** @type {WidgetSpec} */ ({ ...map, path, figure: { ...map.figure, shapes } }));
    drawnMaps.set(id, map);
  };

  /** @param {ReportRun} run */
  const showMemo = (run) => {
    for (const part of document.querySelectorAll("[data-run]")) {
      part.toggleAttribute("hidden", part.getAttribute("data-run") !== view.run);
    }
    drawMap("memo-map", run.maps.verdict[""], "closer-look");
  };

  /**
   * @param {ReportShared} shared
   * @param {ReportRun} run
   * @returns {SegmentData | { error: string }}
   */
  const segmentData = (shared, run) => {
    const region = lookUp(run.regions, view.region);
    if (!region) return { error: `${run.footnote} This is not one of them: open it with slicewise serve.` };
    const table = slicewise.reportTable(run.segments, view.region, region);
    const periods = table.rows.map((row) => row.period);
    const asked = periods.includes(view.period);
    const row = periods.indexOf(asked ? view.period : region.costliest);
    return {
      region: table,
      segment: slicewise.reportSegment(run.segments, region.span[0] + row),
      chosen: asked ? "" : run.chosen,
      layout: shared.pies,
      config: shared.config,
    };
  };

  /** @param {ReportShared} shared */
  const show = async (shared) => {
    const wanted = view.run;
    document.body.setAttribute("aria-busy", "true");
    const run = await runAt(wanted);
    if (wanted !== view.run) return;
    view.region ||= run.first;
    showMemo(run);
    const maps = run.maps[view.colour];
    drawMap("map", lookUp(maps, view.period) ?? maps[""]);
    draw(byId("segment"), /** @type {WidgetSpec} */ (segmentData(shared, run)));
    document.dispatchEvent(new Event("slicewise:view"));
    document.body.removeAttribute("aria-busy");
  };

  /**
   * @template {"select" | "buttons" | "search"} Kind
   * @param {Kind} kind
   * @param {WidgetData[Kind]} data
   */
  const control = (kind, data) =>
    element("div", {
      class: kind === "search" ? "control search" : "control",
      "data-widget": kind,
      "data-spec": JSON.stringify(data),
    });

  /** @param {ReportShared} shared */
  const addControls = ({ runs, periods, periodNoun, noun, regions }) => {
    const runPicker = () => control("select", { key: "run", label: "Run", options: runs, value: "0" });
    const printButton = element("button", { type: "button", class: "button", onclick: () => print() }, "Print");
    /** @type {[string, string][]} */
    const colourings = [
      ["score", "Score"],
      ["verdict", "Verdict"],
    ];
    /** @type {SelectData} */
    const period = { key: "period", label: periodNoun, options: [["", "All"], ...periods], value: "" };
    byId("run-picker").append(runPicker(), printButton);
    byId("pickers").append(
      runPicker(),
      ...(periods.length > 1 ? [control("select", period)] : []),
      control("buttons", { key: "colour", label: "Colour by", options: colourings, value: "score" }),
      control("search", { key: "region", label: "Find", noun, options: regions }),
    );
  };

  document.addEventListener("DOMContentLoaded", async () => {
    document.body.setAttribute("aria-busy", "true");
    const shared = /** @type {ReportShared} */ (await unpack("shared"));
    shapes = shared.shapes;
    // There is no server, and so no action.
    slicewise.view = /** @type {Slicewise["view"]} */ ({
      get: (key) => view[key],
      set(changes, path) {
        for (const [key, value] of Object.entries(changes)) view[key] = String(value ?? "");
        if (path) byId(path).scrollIntoView();
        show(shared);
      },
    });
    addControls(shared);
    show(shared);
  });
})();
