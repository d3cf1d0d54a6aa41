// The report's view. It picks among maps, tables and pies that Python prepared, and computes nothing.
(() => {
  const slicewise = window.slicewise;
  const { element, draw } = slicewise;
  const byId = (id) => document.getElementById(id);

  const unpacked = new Map();
  const unpack = (id) => {
    if (!unpacked.has(id)) {
      const bytes = Uint8Array.from(atob(byId(id).textContent), (letter) => letter.charCodeAt(0));
      unpacked.set(id, new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json());
    }
    return unpacked.get(id);
  };

  const state = { run: "0", colour: "score", period: "" };
  const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);

  const drawMap = (shared, run) => {
    const period = own(run.maps[state.colour], state.period) ? state.period : "";
    const key = `${state.run} ${state.colour} ${period}`;
    if (byId("map").shown === key) return;
    byId("map").shown = key;
    const figure = run.maps[state.colour][period];
    const data = figure.data.map((trace) => (trace.geojson === "shapes" ? { ...trace, geojson: shared.shapes } : trace));
    const whole = Object.keys(shared.periods).length > 1 ? (state.colour === "score" ? ", mean" : ", commonest") : "";
    draw(byId("map"), {
      title: `${state.colour === "score" ? "Score" : "Verdict"} by ${shared.noun}`,
      note: `${shared.runs[state.run][1]}${period ? `, ${shared.periods[period]}` : whole}.`,
      footnote: `${shared.footnote} ${run.footnote}`,
      legend: state.colour === "verdict" ? run.legend : [],
      figure: { ...figure, data },
      config: shared.config,
      zoomable: Boolean(shared.shapes.features),
    });
  };

  const drawSegment = (shared, run) => {
    const region = own(run.regions, (state.region ??= run.first));
    if (!region) return draw(byId("segment"), { error: `${run.footnote} This is not one of them: open it with slicewise serve.` });
    const inPeriod = (period) => region.segments.find((segment) => segment.period === period);
    const asked = inPeriod(state.period);
    return draw(byId("segment"), {
      region: region.table,
      segment: asked ?? inPeriod(region.costliest),
      chosen: asked ? "" : run.chosen,
      layout: shared.pies,
      config: shared.config,
    });
  };

  const show = async () => {
    document.body.acting = true;
    const wanted = state.run;
    const [shared, run] = await Promise.all([unpack("shared"), unpack(`run-${wanted}`)]);
    if (wanted !== state.run) return;
    drawMap(shared, run);
    drawSegment(shared, run);
    document.dispatchEvent(new Event("slicewise:view"));
    document.body.acting = false;
  };

  slicewise.view = {
    get: (key) => state[key],
    set(changes) {
      Object.assign(state, changes);
      show();
    },
  };

  document.addEventListener("DOMContentLoaded", async () => {
    const shared = await unpack("shared");
    const periods = Object.entries(shared.periods);
    const controls = [
      ["select", { key: "run", label: "Run", options: shared.runs }],
      periods.length > 1 && ["select", { key: "period", label: "Period", options: [["", "All"], ...periods] }],
      ["buttons", { key: "colour", label: "Colour by", options: [["score", "Score"], ["verdict", "Verdict"]] }],
      ["search", { key: "region", label: "Find", noun: shared.noun, options: shared.regions }],
    ];
    byId("pickers").append(
      ...controls.filter(Boolean).map(([kind, spec]) => element("div", { class: `control ${kind === "search" ? kind : ""}`, "data-widget": kind, "data-spec": JSON.stringify(spec) })),
    );
    show();
  });
})();
