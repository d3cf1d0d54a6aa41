// The number that was asked for, with its range, and a better known sum where it says little.
(() => {
  const slicewise = window.slicewise;
  const { element, published } = slicewise;
  const { byId, caption, estimate, isWide, measuredInstead, number, range } = published;

  /** "records of Theft in 2024" @type {(data: PublicData, view: PublicView) => string} */
  const what = (data, view) => {
    const words = [estimate(data, view).count === 1 ? "record" : "records"];
    if (view.type < data.types.names.length) words.push(`of ${data.types.names[view.type]}`);
    if (data.periods.labels.length > 1) words.push(`in ${data.times.names[view.period]}`);
    return words.join(" ");
  };

  /**
   * A link to the nearest sum that holds this number, was measured and has a range of some use.
   * @type {(data: PublicData, view: PublicView) => ElementChild[]}
   */
  const betterKnown = (data, view) => {
    const { regions, times, types } = data;
    // All records say little about one type, so they serve only where no type was measured.
    const kinds = estimate(data, view).origin === "modelled" ? [view.type, types.labels.length] : [view.type];
    const sums = kinds.flatMap((type) =>
      [view.region, regions.labels.length].flatMap((region) =>
        [view.period, data.sumOf[view.period] ?? view.period].map((period) => ({ region, period, type })),
      ),
    );
    const sum = sums.find((each) => {
      const known = estimate(data, each);
      return known.origin === "measured" && !isWide(known);
    });
    if (!sum) return [];
    const found = estimate(data, sum);
    const onclick = () =>
      slicewise.view.set({
        region: regions.labels[sum.region] ?? null,
        period: times.labels[sum.period],
        type: types.labels[sum.type] ?? null,
      });
    const where = sum.region === view.region ? "" : `, ${data.everywhere.replace("All", "all")}`;
    const words = `About ${number(found.count)} ${what(data, sum)}${where} (${range(found)})`;
    return [" Better known: ", element("button", { type: "button", class: "link", onclick }, words)];
  };

  /** @type {(data: PublicData, region: number) => string} */
  const otherNames = ({ members, mapNames }, region) => {
    if (members[region]?.length > 1) return `Counted together: ${members[region].join(", ")}.`;
    const named = mapNames.find(([at]) => at === region);
    return named ? `Also called ${named[1]}.` : "";
  };

  published.showAnswer = (data, asked) => {
    const view = measuredInstead(data, asked) ?? asked;
    const found = estimate(data, view);
    const unmeasured = `${data.times.names[asked.period]} was not measured by itself.`;
    byId("place-name").textContent = data.regions.names[view.region] ?? data.everywhere;
    byId("members").textContent = otherNames(data, view.region);
    byId("headline").replaceChildren(element("strong", {}, `About ${number(found.count)}`), ` ${what(data, view)}`);
    if (found.origin !== "measured") byId("headline").append(" ", element("span", { class: "origin" }, found.origin));
    byId("range").textContent = `Likely ${range(found)}. Such a range holds the true number at least 9 times in 10.`;
    byId("instead").textContent = view === asked ? "" : `${unmeasured} Its share: ${caption(estimate(data, asked))}.`;
    const cautions = [
      ...(found.low === 0 && found.count > 0 ? ["The true number could be 0. "] : []),
      ...(isWide(found) ? ["This range is so wide that it says little.", ...betterKnown(data, view)] : []),
    ];
    byId("caution").replaceChildren(...(cautions.length ? [element("span", {}, cautions)] : []));
  };

  published.revealAnswer = () => {
    const { top, bottom } = byId("answer").getBoundingClientRect();
    if (top < byId("pickers").offsetHeight || top > innerHeight / 3 || bottom > innerHeight)
      byId("place").scrollIntoView();
  };
})();
