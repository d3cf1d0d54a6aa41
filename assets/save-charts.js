// Plotly's charts, the pies and the breakdown, as drawings for a saved picture. They are read from the page.
(() => {
  const slicewise = window.slicewise;
  const drawings = (slicewise.drawings ??= /** @type {Slicewise["drawings"]} */ ({}));
  const { width: WIDTH, shape, text, paragraph, keys, moved, colourOf } = slicewise.picture;

  const PIE_HEIGHT = 220;
  const ROW_HEIGHT = 24;
  const NUMBER_WIDTH = 76;

  /** @type {(node: Element, selector: string) => HTMLElement[]} */
  const all = (node, selector) => /** @type {HTMLElement[]} */ ([...node.querySelectorAll(selector)]);
  /** @param {Element | null | undefined} node */
  const wordsOf = (node) => node?.textContent ?? "";

  /**
   * Plotly draws a copy at this size, so a phone saves the same picture as a desk.
   * @type {(plot: HTMLElement, width: number, height: number) => Promise<Block>}
   */
  const plotted = async (plot, width, height) => {
    const markup = await Plotly.toImage(plot, { format: "svg", width, height, imageDataOnly: true });
    const root = new DOMParser().parseFromString(slicewise.picture.validXml(markup), "image/svg+xml").documentElement;
    return { height, nodes: [/** @type {SVGElement} */ (/** @type {Element} */ (root))] };
  };

  drawings.chart = async (plot, card) => {
    const width = Math.max(WIDTH, plot.clientWidth);
    const legend = all(card, ".keys .key").filter((key) => !key.closest(".map-legend"));
    return { width, blocks: [keys(legend, width), await plotted(plot, width, Math.max(plot.clientHeight, 280))] };
  };

  /** One paragraph over or in each pie. @type {(texts: string[], style: TextStyle, inset?: number) => Block[]} */
  const byPie = (texts, style, inset = 8) =>
    texts.map((words, at) => {
      const room = WIDTH / texts.length;
      const block = paragraph(words, room - 2 * inset, { ...style, anchor: "middle" });
      return { height: block.height, nodes: [moved(block, at * room + inset, 0)] };
    });

  /** @type {(blocks: Block[]) => Block} */
  const sideBySide = (blocks) => ({
    height: Math.max(...blocks.map(({ height }) => height)),
    nodes: blocks.flatMap(({ nodes }) => nodes),
  });

  /** @param {Element} swatch */
  const swatchShapes = (swatch) => [
    shape("rect", { y: 4, width: 10, height: 10, rx: 2, fill: colourOf(swatch) }),
    ...(swatch.matches(".invented") ? [shape("path", { d: "M0 9l5-5M0 14l10-10M5 14l5-5", stroke: "white" })] : []),
  ];

  /** A row of the pies' legend. Its numbers end at the right edge. @type {(row: HTMLElement, pies: number) => Block} */
  const legendRow = (row, pies) => {
    const style = { muted: !row.closest("tbody"), bold: row.matches("thead tr:first-child") };
    const [first, swatch, tag] = [".words", ".swatch", ".tag"].map((part) => row.querySelector(part));
    const name = tag ? `${wordsOf(first).slice(0, -wordsOf(tag).length)}(${wordsOf(tag)})` : wordsOf(first);
    let x = WIDTH - 2 * pies * NUMBER_WIDTH;
    const label = paragraph(name, x - 16, style);
    const numbers = /** @type {HTMLTableCellElement[]} */ (all(row, ":scope > :not(.words)")).map((cell) => {
      x += cell.colSpan * NUMBER_WIDTH;
      return text(wordsOf(cell), x, 13, { ...style, anchor: "end" });
    });
    const nodes = [...(swatch ? swatchShapes(swatch) : []), moved(label, swatch ? 16 : 0, 0), ...numbers];
    return { height: Math.max(label.height - 4, 14), nodes };
  };

  drawings.pies = async (card) => {
    const blanks = all(card, ".pie-blanks > div").map(wordsOf);
    const room = WIDTH / blanks.length;
    const pies = await plotted(all(card, ".pies .plot")[0], WIDTH, PIE_HEIGHT);
    byPie(blanks, { size: 12, muted: true }, room / 2 - 80).forEach((why, at) => {
      if (!why.height) return;
      const circle = { cx: (at + 0.5) * room, cy: PIE_HEIGHT / 2, r: PIE_HEIGHT / 2 - 3 };
      pies.nodes.push(shape("circle", { ...circle, fill: "none", stroke: "#a9b3be", "stroke-dasharray": 4 }));
      pies.nodes.push(moved(why, 0, (PIE_HEIGHT - why.height) / 2));
    });
    const captions = all(card, ".pie-captions > div").map((pie) => [...pie.children].map(wordsOf).join(": "));
    const blocks = [
      paragraph(wordsOf(card.querySelector(".sentence")), WIDTH),
      { height: 1, nodes: [] },
      sideBySide(byPie(captions, { bold: true })),
      { ...pies, height: PIE_HEIGHT + 12 },
      ...all(card, ".legend tr").map((row) => legendRow(row, blanks.length)),
    ];
    return { width: WIDTH, blocks };
  };

  /** @param {HTMLElement} step */
  const breakdownStep = (step) => {
    const [label, track, number] = step.children;
    const bar = all(track, ".fill")[0];
    const [start, length] = [190, WIDTH - 250];
    const [from, size] = [bar.style.left, bar.style.width].map((share) => (parseFloat(share) / 100) * length);
    const nodes = [
      text(wordsOf(label), 0, 16, { bold: step.matches(".score") }),
      shape("rect", { x: start, y: 2, width: length, height: 18, rx: 2, fill: "#eef1f4" }),
      shape("rect", { x: start + from, y: 2, width: size, height: 18, rx: 2, fill: colourOf(bar) }),
      text(wordsOf(number), WIDTH, 16, { bold: true, anchor: "end" }),
    ];
    return { height: ROW_HEIGHT, nodes };
  };

  drawings.breakdown = (node) => ({
    width: WIDTH,
    blocks: all(node, ":scope > *").map((part) => {
      if (part.matches(".step")) return breakdownStep(part);
      return paragraph(wordsOf(part), WIDTH, part.matches("h3") ? { size: 14, bold: true } : { muted: true });
    }),
  });
})();
