// The public page's map of one type in one period, as the map widget takes it.
(() => {
  const { published } = window.slicewise;
  const { byId, caption, estimate, number, roundUp, subject } = published;

  // A few busy places must not leave all the others pale.
  const SHARE_WITHIN_SCALE = 0.95;

  /**
   * One scale serves every period, so that their maps can be compared, and another every year.
   * @type {(data: PublicData, view: PublicView) => MapScale}
   */
  const scaleOf = (data, { period, type }) => {
    /** @param {number} time */
    const isSum = (time) => time >= data.periods.labels.length;
    const times = data.times.labels.length;
    const ofRegions = data.counts[type].slice(0, data.regions.labels.length * times);
    const counts = Float64Array.from(ofRegions.filter((_, at) => isSum(at % times) === isSum(period))).sort();
    const most = counts[counts.length - 1];
    const high = roundUp(counts[Math.floor(counts.length * SHARE_WITHIN_SCALE)] || most);
    /** @type {MapScale["ticks"]} */
    const ticks = [
      [0, "0"],
      [high / 2, number(high / 2)],
      [high, number(high) + (most > high ? " or more" : "")],
    ];
    return { title: "Estimated records", colours: data.colours.scale, low: 0, high, ticks, stepped: false };
  };

  /** Whether the usual range is as wide as the whole run of the colours. @param {Estimate[]} estimates */
  const isMostlyNoise = (estimates) => {
    const counts = Float64Array.from(estimates, ({ count }) => count).sort();
    const widths = Float64Array.from(estimates, ({ low, high }) => high - low).sort();
    return widths[widths.length >> 1] > counts[Math.floor(counts.length * SHARE_WITHIN_SCALE)] - counts[0];
  };

  /** @type {(data: PublicData, estimates: Estimate[]) => string} */
  const modelling = (data, estimates) => {
    const modelled = estimates.filter(({ origin }) => origin !== "measured");
    if (!modelled.length) return "";
    const how = modelled.every(({ origin }) => origin === "modelled") ? "modelled" : "partly modelled";
    return modelled.length < estimates.length ? `${how} in ${modelled.length} of ${data.regions.labels.length}` : how;
  };

  published.showMap = (data, view) => {
    const estimates = data.regions.labels.map((_, region) => estimate(data, { ...view, region }));
    const when = data.periods.labels.length > 1 ? data.times.names[view.period] : "";
    byId("map-caution").textContent = isMostlyNoise(estimates)
      ? "Do not read much into these colours: most ranges are wider than the usual differences between places."
      : "";
    window.slicewise.widgets.map(byId("map"), {
      title: `${subject(data, view.type)} by ${data.regions.noun}`,
      note: [when, modelling(data, estimates)].filter(Boolean).join(" · "),
      footnote: data.mapFootnote,
      path: null,
      figure: {
        // The widget takes the shapes themselves in place of their address.
        shapes: /** @type {never} */ (data.shapes),
        values: estimates.map(({ count }) => count),
        captions: estimates.map((each) => `About ${caption(each)}`),
        caption_of: [...estimates.keys()],
        scale: scaleOf(data, view),
        blank: ["#eef1f4", "No data"],
        ranked_by: null,
      },
    });
  };
})();
