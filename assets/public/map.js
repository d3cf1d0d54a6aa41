// The public page's map of one type in one period, as the map widget takes it.
(() => {
  const { published } = window.slicewise;
  const { estimate, number, range, roundUp, subject } = published;

  // A few busy places must not leave all the others pale.
  const SHARE_WITHIN_SCALE = 0.95;

  /**
   * One scale serves every period, so that their maps can be compared.
   * @type {(data: PublicData, type: number) => MapScale}
   */
  const scaleOf = (data, type) => {
    const counts = Float64Array.from(data.counts[type]).sort();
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

  published.mapData = (data, view) => {
    const estimates = data.regions.labels.map((_, region) => estimate(data, { ...view, region }));
    return {
      title: `${subject(data, view.type)} by ${data.regions.noun}`,
      note: data.periods.labels.length > 1 ? data.periods.names[view.period] : "",
      footnote: data.mapFootnote,
      path: null,
      figure: {
        // The widget takes the shapes themselves in place of their address.
        shapes: /** @type {never} */ (data.shapes),
        values: estimates.map(({ count }) => count),
        captions: estimates.map((each) => `About ${number(each.count)}, likely ${range(each)}`),
        caption_of: [...estimates.keys()],
        scale: scaleOf(data, view.type),
        blank: ["#eef1f4", "No data"],
        ranked_by: null,
      },
    };
  };
})();
