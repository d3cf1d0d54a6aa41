// A place's counts over time: a line inside the band of its likely range, and the same as a table.
(() => {
  const slicewise = window.slicewise;
  const { published } = slicewise;
  const { byId, caption, estimate, marked, measuredInstead, number, range, roundUp, row, shape, subject, table } =
    published;

  const [HEIGHT, TOP, BOTTOM] = [200, 10, 174];
  const LEAST_WIDTH = 240;
  const LETTER_WIDTH = 7;
  const LEAST_ROOM_FOR_A_DOT = 10;

  /**
   * The highest and the lowest are picked from many, so their own ranges are not enough. The noise is log-concave: at
   * k times its reach, a range misses at most 1 time in 10^k. With k = 1 + log10(n), all n hold at once 9 times in 10.
   * Every period has the same reach, and the higher range, before rounding, is at least twice as wide as that.
   * @type {(highest: Estimate, lowest: Estimate, among: number) => boolean}
   */
  const standApart = (highest, lowest, among) =>
    highest.low - lowest.high > Math.log10(among) * (highest.high - highest.low + 2);

  /** @type {(names: string[], series: Estimate[]) => string} */
  const sentence = (names, series) => {
    if (series.some(({ origin }) => origin !== "measured")) {
      return "This line rests on a model, so its rises and falls may not be the true ones.";
    }
    const counts = series.map(({ count }) => count);
    const [most, least] = [Math.max(...counts), Math.min(...counts)].map((count) => counts.indexOf(count));
    if (most === least) return "The estimate is the same throughout. The true numbers may still have varied.";
    if (!standApart(series[most], series[least], series.length)) return "The ups and downs may be noise alone.";
    const [highest, lowest] = [most, least].map((at) => {
      const ties = counts.filter((count) => count === counts[at]).length - 1;
      return `${names[at]}${ties ? ` and ${ties} more` : ""} (${number(counts[at])})`;
    });
    return `Highest estimate: ${highest}. Lowest: ${lowest}. Noise alone is unlikely to explain the difference.`;
  };

  /** @type {(data: PublicData, series: Estimate[], chosen: number, width: number) => SVGElement} */
  const drawing = ({ periods, shortPeriods }, series, chosen, width) => {
    const end = roundUp(Math.max(...series.map(({ high }) => high)));
    const left = number(end).length * LETTER_WIDTH + 8;
    const step = (width - left) / series.length;
    /** @param {number} period */
    const x = (period) => left + (period + 0.5) * step;
    /** @param {number} count */
    const y = (count) => BOTTOM - (count / end) * (BOTTOM - TOP);
    /** @param {"count" | "low" | "high"} field */
    const points = (field) => series.map((each, period) => `${x(period)},${y(each[field])}`);

    const grid = [0, end / 2, end].flatMap((count) => [
      shape("line", { class: "grid", x1: left, x2: width, y1: y(count), y2: y(count) }),
      shape("text", { x: left - 6, y: y(count) + 4, "text-anchor": "end" }, number(count)),
    ]);
    const nameWidth = Math.max(...shortPeriods.map((name) => name.length)) * LETTER_WIDTH;
    const every = Math.ceil((nameWidth + 10) / step);
    const names = shortPeriods.flatMap((name, period) => {
      const fits = period % every === 0 && x(period) + nameWidth / 2 <= width;
      const middle = Math.max(x(period), nameWidth / 2);
      return fits ? [shape("text", { x: middle, y: HEIGHT - 8, "text-anchor": "middle" }, name)] : [];
    });
    const dotted = step < LEAST_ROOM_FOR_A_DOT ? [] : series;
    const columns = series.map((each, period) => {
      const tip = shape("title", {}, `${periods.names[period]}: about ${caption(each)}`);
      const column = shape("rect", { class: "column", x: x(period - 0.5), width: step, height: HEIGHT }, tip);
      column.addEventListener("click", () => slicewise.view.set({ period: periods.labels[period] }));
      return column;
    });
    const marks = series
      .slice(chosen, chosen + 1)
      .flatMap(({ count, low, high }) => [
        shape("line", { class: "whisker", x1: x(chosen), x2: x(chosen), y1: y(low), y2: y(high) }),
        shape("circle", { class: "chosen", cx: x(chosen), cy: y(count), r: 5 }),
      ]);
    return shape(
      "svg",
      { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": "A line chart. The table has its numbers." },
      shape("polygon", { class: "band", points: [...points("high"), ...points("low").reverse()].join(" ") }),
      ...grid,
      ...names,
      shape("polyline", { class: "line", points: points("count").join(" ") }),
      ...dotted.map((each, period) => shape("circle", { cx: x(period), cy: y(each.count), r: 3 })),
      ...marks,
      ...columns,
    );
  };

  published.showTrend = (data, view) => {
    const { noun, labels, names } = data.periods;
    if (labels.length < 2) return;
    const series = labels.map((_, period) => estimate(data, { ...view, period }));
    const isByYear = labels.some((_, period) => measuredInstead(data, { ...view, period }));
    const isModelled = series.some(({ origin }) => origin !== "measured");
    /** @param {number[]} periods */
    const tableOf = (periods) => {
      const rows = periods.map((period) => {
        const found = estimate(data, { ...view, period });
        const [label, name] = [data.times.labels[period], data.times.names[period]];
        return row("period", label, [name], [marked(found), range(found)], period === view.period);
      });
      return table(["When", "Estimate", "Likely range"], rows);
    };
    const sums = [...new Set(data.sumOf)];
    byId("trend-title").textContent = subject(data, view.type) + (isByYear ? " over time" : `, ${noun} by ${noun}`);
    byId("trend-sentence").textContent = isByYear
      ? `This was not measured ${noun} by ${noun}, so there is no trend to draw.`
      : sentence(names, series);
    byId("trend-sums").replaceChildren(...(isByYear && sums.length > 1 ? [tableOf(sums)] : []));
    byId("trend-chart").hidden = isByYear;
    byId("trend-chart").classList.toggle("modelled", isModelled);
    byId("trend-key").textContent = isModelled ? "Modelled estimate" : "Estimate";
    byId("trend-marks").hidden = !isModelled;
    const width = Math.max(byId("trend").clientWidth, LEAST_WIDTH);
    byId("trend").replaceChildren(...(isByYear ? [] : [drawing(data, series, view.period, width)]));
    byId("trend-table").replaceChildren(tableOf([...labels.keys()]));
  };
})();
