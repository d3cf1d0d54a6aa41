// A whole map with its scale, as a drawing for a saved picture. Its shapes stay shapes, so it prints at any size.
(() => {
  const slicewise = window.slicewise;
  const drawings = (slicewise.drawings ??= /** @type {Slicewise["drawings"]} */ ({}));
  const { width: WIDTH, shape, text, paragraph, keys, moved } = slicewise.picture;

  const SCALE_WIDTH = 420;
  const TALLEST = 760;

  /** @type {(scale: MapScale) => Block[]} */
  const colourBar = ({ title, colours, low, high, ticks }) => {
    const left = (WIDTH - SCALE_WIDTH) / 2;
    const stops = colours.map((colour, at) =>
      shape("stop", { offset: at / (colours.length - 1), "stop-color": colour }),
    );
    const labels = ticks.map(([value, words]) => {
      const x = left + ((value - low) / (high - low)) * SCALE_WIDTH;
      return text(words, x, 27, { size: 12, muted: true, anchor: "middle" });
    });
    const bar = shape("rect", { x: left, width: SCALE_WIDTH, height: 11, rx: 2, fill: "url(#scale)" });
    const nodes = [shape("linearGradient", { id: "scale" }, ...stops), bar, ...labels];
    return [paragraph(title, WIDTH, { size: 12, anchor: "middle" }), { height: 32, nodes }];
  };

  /** Only a path that is on the page can be measured. @param {MapPicture["shapes"][0]} tile */
  const tileName = ({ d, fill, name = "" }) => {
    const probe = /** @type {SVGPathElement} */ (shape("path", { d }));
    const stage = document.body.appendChild(shape("svg", { width: 0, height: 0 }, probe));
    const { x, y, width, height } = probe.getBBox();
    stage.remove();
    const block = paragraph(name, width - 12, { size: 12, anchor: "middle" });
    const lines = block.nodes.slice(0, Math.max(Math.floor((height / block.height) * block.nodes.length), 1));
    const [red, green, blue] = [1, 3, 5].map((at) => parseInt(fill.slice(at, at + 2), 16));
    if (0.3 * red + 0.6 * green + 0.1 * blue < 130) for (const line of lines) line.setAttribute("fill", "white");
    return moved({ ...block, nodes: lines }, x + 6, y + Math.max(height - block.height, 0) / 2);
  };

  drawings.map = (node) => {
    let map = slicewise.map.picture(node, WIDTH);
    if (map && map.height > TALLEST) map = slicewise.map.picture(node, (WIDTH * TALLEST) / map.height);
    if (!map) throw new Error("The map is still being drawn. Download it when it is done.");
    const { figure, footnote } = map.data;
    const borders = {
      stroke: "#8c9baa",
      "stroke-opacity": 0.8,
      "stroke-width": map.border,
      "stroke-linejoin": "round",
    };
    const regions = shape("g", borders);
    // A nation has too many shapes to pass as arguments.
    for (const { d, fill } of map.shapes) regions.append(shape("path", { d, fill }));
    const frames = map.frames.map(({ d }) => shape("path", { d, fill: "none", stroke: "#c3cbd4" }));
    const names = map.shapes.filter(({ name }) => name).map(tileName);
    const drawn = moved({ height: map.height, nodes: [regions, ...frames, ...names] }, (WIDTH - map.width) / 2, 0);
    const blocks = [
      { height: map.height + 4, nodes: [drawn] },
      ...(figure.scale.stepped ? [] : colourBar(figure.scale)),
      keys(node.querySelectorAll(".map-legend .key"), WIDTH),
      // Its first sentence says what the map is. The rest says what to do in the app.
      paragraph(footnote.split(/(?<=\.) |: /)[0], WIDTH, { size: 11, muted: true }),
    ];
    return { width: WIDTH, blocks };
  };
})();
