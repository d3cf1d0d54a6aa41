// A picture that stands alone: plain SVG with a title, a source line and a white ground, and the same as a PNG.
(() => {
  const slicewise = window.slicewise;

  const WIDTH = 760;
  const MARGIN = 24;
  const SPACE = 8;
  const LINE_HEIGHT = 1.4;
  const PNG_DENSITY = 3;
  // Browsers refuse a larger canvas, Safari first.
  const MOST_PNG_PIXELS = 16_000_000;
  // XML cannot hold these, and a user's label may.
  const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

  /** @typedef {Slicewise["picture"]} Picture */

  const pageStyle = () => getComputedStyle(document.body);
  const newContext = () => /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  const ruler = newContext();

  /** @type {(words: string, style: TextStyle) => number} */
  const widthOf = (words, { size = 13, bold }) => {
    ruler.font = `${bold ? 600 : 400} ${size}px ${pageStyle().fontFamily}`;
    return ruler.measureText(words).width;
  };

  /** @type {Picture["shape"]} */
  const shape = (tag, attributes, ...children) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
    node.append(...children);
    return node;
  };

  /** @type {Picture["text"]} */
  const text = (words, x, y, { size = 13, bold, muted, anchor = "start" } = {}) => {
    const fill = pageStyle()
      .getPropertyValue(muted ? "--muted" : "--ink")
      .trim();
    return shape(
      "text",
      { x, y, fill, "font-size": size, "font-weight": bold ? 600 : 400, "text-anchor": anchor },
      words,
    );
  };

  /** A word that is too long for a line is broken between letters. @type {Picture["paragraph"]} */
  const paragraph = (words, width, style = {}) => {
    const { size = 13, anchor = "start" } = style;
    /** @param {string} line */
    const fits = (line) => widthOf(line.trim(), style) <= width;
    const lines = words.split("\n").flatMap((part) => {
      const wrapped = [""];
      for (const piece of (part.match(/\S+\s*/g) ?? []).flatMap((word) => (fits(word) ? [word] : [...word]))) {
        if (fits(wrapped[wrapped.length - 1] + piece)) wrapped[wrapped.length - 1] += piece;
        else wrapped.push(piece);
      }
      return wrapped.filter(Boolean);
    });
    const x = { start: 0, middle: width / 2, end: width }[anchor];
    const step = Math.round(size * LINE_HEIGHT);
    return {
      height: lines.length * step,
      nodes: lines.map((line, at) => text(line.trim(), x, size + at * step, style)),
    };
  };

  /** @type {Picture["colourOf"]} */
  const colourOf = (node) => getComputedStyle(node).getPropertyValue("--colour").trim();

  /** @type {Picture["keys"]} */
  const keys = (elements, width) => {
    const style = { size: 12, muted: true };
    const nodes = [];
    let [x, y] = [0, 0];
    for (const key of elements) {
      const name = key.textContent ?? "";
      const length = 16 + widthOf(name, style);
      if (x && x + length > width) [x, y] = [0, y + 20];
      const edge = { stroke: "#1c2733", "stroke-opacity": 0.12 };
      nodes.push(shape("rect", { x, y: y + 4, width: 10, height: 10, rx: 2, fill: colourOf(key), ...edge }));
      nodes.push(text(name, x + 16, y + 13, style));
      x += length + 18;
    }
    return { height: nodes.length ? y + 20 : 0, nodes };
  };

  /** @type {Picture["moved"]} */
  const moved = ({ nodes }, x, y) => shape("g", { transform: `translate(${x} ${y})` }, ...nodes);

  /** @type {Picture["svg"]} */
  const svg = (title, note, drawing, source) => {
    const blocks = [
      paragraph(title, drawing.width, { size: 18, bold: true }),
      paragraph(note, drawing.width, { muted: true }),
      ...drawing.blocks,
      { height: 1, nodes: [] },
      paragraph(source, drawing.width, { size: 11, muted: true }),
    ];
    const groups = [];
    let y = MARGIN;
    for (const block of blocks.filter(({ height }) => height)) {
      groups.push(moved(block, MARGIN, y));
      y += Math.ceil(block.height) + SPACE;
    }
    const [width, height] = [Math.ceil(drawing.width) + 2 * MARGIN, y - SPACE + MARGIN];
    return shape(
      "svg",
      { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": pageStyle().fontFamily },
      shape("title", {}, title),
      shape("rect", { width, height, fill: "white" }),
      ...groups,
    );
  };

  /** @param {Blob} vector */
  const png = async (vector) => {
    const image = new Image();
    image.src = URL.createObjectURL(vector);
    await image.decode().finally(() => URL.revokeObjectURL(image.src));
    const density = Math.min(PNG_DENSITY, Math.sqrt(MOST_PNG_PIXELS / (image.width * image.height)));
    const context = newContext();
    const { canvas } = context;
    Object.assign(canvas, { width: image.width * density, height: image.height * density });
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    /** @type {Blob | null} */
    const pixels = await new Promise((resolve) => canvas.toBlob(resolve));
    if (!pixels) throw new Error("This picture is too large for a PNG. Download it as SVG.");
    return pixels;
  };

  /** @type {Picture["validXml"]} */
  const validXml = (markup) => markup.replace(NOT_XML, "\ufffd");

  /** @type {Picture["file"]} */
  const file = async (root, format) => {
    const markup = validXml(new XMLSerializer().serializeToString(root));
    const vector = new Blob(['<?xml version="1.0" encoding="UTF-8"?>\n', markup], { type: "image/svg+xml" });
    return format === "svg" ? vector : png(vector);
  };

  slicewise.picture = { width: WIDTH, shape, text, paragraph, keys, moved, colourOf, svg, validXml, file };
})();
