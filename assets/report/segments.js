// Picks a region's table and a segment's view out of the columns that visualizer/report/segments.py packed.
(() => {
  const slicewise = window.slicewise;

  const MARKS_IN_ORDER = ["invented", "vanished", ""];

  /**
   * @param {number} start
   * @param {number} end
   */
  const range = (start, end) => Array.from({ length: end - start }, (_, step) => start + step);

  slicewise.reportTable = (segments, label, { title, standing, span }) => ({
    label,
    title,
    standing,
    noun: segments.noun,
    one_period: segments.periods.length === 1,
    columns: segments.columns,
    rows: range(...span).map((at) => {
      const { label: period, name } = segments.periods[segments.period[at]];
      const cells = segments.cells.map((column) => column[at]);
      return { period, name, cells, score: Number(cells[0]) };
    }),
  });

  /**
   * There is no hover text, which would repeat the legend beside the pie.
   * @param {SegmentColumns} segments
   * @param {PieColumns} pie
   * @param {number[]} legendRows
   */
  const trace = ({ kinds, colours, looks, pies: [truth] }, pie, legendRows) => {
    const rows = legendRows.filter((row) => pie.labels[row]);
    /** @param {number} row */
    const invented = (row) => !truth.labels[row];
    const pattern = { shape: rows.map((row) => (invented(row) ? "/" : "")), ...looks.hatching };
    return {
      labels: rows.map((row) => String(kinds[row])),
      values: rows.map((row) => pie.counts[row]),
      text: rows.map((row) => pie.labels[row]),
      textfont: {
        color: rows.map((row) => (invented(row) ? looks.hatched_ink : looks.inks[colours[row]])),
        shadow: rows.map((row) => (invented(row) ? looks.halo : "none")),
      },
      marker: { colors: rows.map((row) => colours[row]), line: looks.outline, ...(rows.some(invented) && { pattern }) },
      hoverinfo: "skip",
    };
  };

  /**
   * @param {SegmentColumns} segments
   * @param {number} row
   * @returns {LegendRow}
   */
  const legendRow = ({ names, kinds, colours, pies }, row) => {
    const [inTruth, published] = pies.map((pie) => pie.labels[row]);
    const mark = inTruth ? (published ? "" : "vanished") : "invented";
    return {
      name: names[kinds[row]],
      colour: colours[row],
      mark,
      tag: mark,
      cells: pies.map((pie) => [pie.shares[row], pie.amounts[row]]),
    };
  };

  slicewise.reportSegment = (segments, at) => {
    const period = segments.periods[segments.period[at]];
    const rows = range(segments.legend_starts[at], segments.legend_starts[at + 1]);
    const legend = rows.map((row) => legendRow(segments, row));
    if (legend.length > segments.rows_in_sight) {
      legend.sort((one, other) => MARKS_IN_ORDER.indexOf(one.mark) - MARKS_IN_ORDER.indexOf(other.mark));
    }
    const steps = segments.steps.map(({ key, label, starts, sizes, texts }) => ({
      key,
      label,
      from: starts[at],
      size: sizes[at],
      text: texts[at],
    }));
    return {
      period: period.label,
      title: segments.title[at],
      sentence: segments.sentence[at],
      pies: segments.pies.map((pie) => ({
        title: pie.title,
        records: pie.records[at],
        blank: pie.blank[at],
        under: pie.under[at],
        trace: trace(segments, pie, rows),
      })),
      threshold: segments.threshold,
      legend,
      breakdowns: [{ title: period.breakdown, steps, cap: segments.cap[at] }],
    };
  };
})();
