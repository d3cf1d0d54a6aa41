// One region's counts over time: a line inside the band of its likely range, and the same as a table.
(() => {
  const slicewise = window.slicewise;
  const { published } = slicewise;
  const { byId, estimate, number, range, roundUp, row, shape, subject, table } = published;

  const [HEIGHT, TOP, BOTTOM] = [200, 10, 174];
  const LEAST_WIDTH = 240;
  const LETTER_WIDTH = 7;
  const LEAST_ROOM_FOR_A_DOT = 10;

  /** @type {(names: string[], series: Estimate[]) => string} */
  const sentence = (names, series) => {
    const counts = series.map(({ count }) => count);
    const [most, least] = [Math.max(...counts), Math.min(...counts)].map((count) => counts.indexOf(count));
    if (most === least) return "The estimate is the same throughout. The true numbers may still have varied.";
    const [highest, lowest] = [most, least].map((at) => {
      const ties = counts.filter((count) => count === counts[at]).length - 1;
      return `${names[at]}${ties ? ` and ${ties} more` : ""} (${number(counts[at])})`;
    });
    const verdict =
      series[most].low > series[least].high
        ? "Their ranges do not overlap."
        : "Their ranges overlap, so the difference may be noise alone.";
    return `Highest: ${highest}. Lowest: ${lowest}. ${verdict}`;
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
    /** @param {keyof Estimate} field */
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
      const tip = shape("title", {}, `${periods.names[period]}: about ${number(each.count)}, likely ${range(each)}`);
      const column = shape("rect", { class: "column", x: x(period - 0.5), width: step, height: HEIGHT }, tip);
      column.addEventListener("click", () => slicewise.view.set({ period: periods.labels[period] }));
      return column;
    });
    const { count, low, high } = series[chosen];
    return shape(
      "svg",
      { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": "A line chart. The table has its numbers." },
      shape("polygon", { class: "band", points: [...points("high"), ...points("low").reverse()].join(" ") }),
      ...grid,
      ...names,
      shape("polyline", { class: "line", points: points("count").join(" ") }),
      ...dotted.map((each, period) => shape("circle", { cx: x(period), cy: y(each.count), r: 3 })),
      shape("line", { class: "whisker", x1: x(chosen), x2: x(chosen), y1: y(low), y2: y(high) }),
      shape("circle", { class: "chosen", cx: x(chosen), cy: y(count), r: 5 }),
      ...columns,
    );
  };

  published.showTrend = (data, view) => {
    const { noun, labels, names } = data.periods;
    if (labels.length < 2) return;
    const series = labels.map((_, period) => estimate(data, { ...view, period }));
    const rows = series.map((each, at) =>
      row("period", labels[at], [names[at]], [number(each.count), range(each)], at === view.period),
    );
    byId("trend-title").textContent = `${subject(data, view.type)}, ${noun} by ${noun}`;
    byId("trend-sentence").textContent = sentence(names, series);
    byId("trend").replaceChildren(drawing(data, series, view.period, Math.max(byId("trend").clientWidth, LEAST_WIDTH)));
    byId("trend-table").replaceChildren(table(["When", "Estimate", "Likely range"], rows));
  };
})();
