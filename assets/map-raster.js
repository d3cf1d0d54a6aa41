// Painting tens of thousands of regions. A canvas takes far too long over that many paths, so this finds the region
// under each pixel once for a camera. A change of colours then costs one look-up for each pixel.
(() => {
  const map = (window.slicewise.map ??= /** @type {MapParts} */ ({}));

  // With fewer samples than this along a CSS pixel, coasts look jagged.
  const LEAST_DENSITY = 2;

  /**
   * Writes `mark` on each sample that lies inside the place, and says whether any did.
   * @param {Samples} samples
   * @param {Place} place
   * @param {number} mark
   * @param {Float64Array} crossings Room to work in.
   */
  const fill = ({ marks, across, down, scale, left, top }, place, mark, crossings) => {
    const { geometry, firstRing = 0, endRing = 0, box } = place;
    const { points, ringStarts } = /** @type {Geometry} */ (geometry);
    const endRow = Math.min(Math.round(box[3] * scale + top), down);
    let marked = false;
    for (let row = Math.max(Math.round(box[1] * scale + top), 0); row < endRow; row++) {
      const y = (row + 0.5 - top) / scale;
      let count = 0;
      for (let ring = firstRing; ring < endRing; ring++) {
        const end = 2 * ringStarts[ring + 1];
        for (let at = 2 * ringStarts[ring], before = end - 2; at < end; before = at, at += 2) {
          if (points[before + 1] > y === points[at + 1] > y) continue;
          const share = (y - points[at + 1]) / (points[before + 1] - points[at + 1]);
          const x = (points[at] + share * (points[before] - points[at])) * scale + left;
          // Kept in order as they come, since a row has few.
          let slot = count++;
          for (; slot && crossings[slot - 1] > x; slot--) crossings[slot] = crossings[slot - 1];
          crossings[slot] = x;
        }
      }
      for (let at = 0; at < count; at += 2) {
        const end = Math.min(Math.round(crossings[at + 1]), across);
        for (let column = Math.max(Math.round(crossings[at]), 0); column < end; column++) {
          marks[row * across + column] = mark;
          marked = true;
        }
      }
    }
    return marked;
  };

  /** The latest of each scene, which linked maps share. @type {WeakMap<Scene, Samples>} */
  const latest = new WeakMap();

  /**
   * A mark is 0 for nothing, 1 for the surroundings, and 2 more than its position for a region.
   * @type {(scene: Scene, frame: Frame, density: number, shown: number[]) => Samples}
   */
  const sampled = (scene, frame, density, shown) => {
    const [across, down] = [Math.round(frame.width * density), Math.round(frame.height * density)];
    const [scale, left, top] = [frame.scale, ...frame.shift].map((value) => value * density);
    const key = [across, down, scale, left, top].join();
    const earlier = latest.get(scene);
    if (earlier?.key === key) return earlier;
    const samples = { key, marks: new Int32Array(across * down), across, down, scale, left, top };
    const places = /** @type {Place[]} */ (scene.places);
    const crossings = new Float64Array(places[shown[0]].geometry?.points.length ?? 0);
    if (scene.surroundings) fill(samples, scene.surroundings, 1, crossings);
    const missed = shown.filter((region) => !fill(samples, places[region], region + 2, crossings));
    // A region that falls between the samples takes the one that it lies in.
    for (const region of missed) {
      const [x, y] = map.scenes.middle(places[region].box);
      const [column, row] = [Math.floor(x * scale + left), Math.floor(y * scale + top)];
      if (column >= 0 && column < across && row >= 0 && row < down) samples.marks[row * across + column] = region + 2;
    }
    latest.set(scene, samples);
    return samples;
  };

  /** A colour as a canvas stores it. @param {string} colour As #rrggbb. */
  const pixelOf = (colour) => new Uint32Array(Uint8Array.of(...map.painter.channels(colour), 255).buffer)[0];

  map.raster = (scene, frame, density, shown, fills, blank) => {
    const { marks, across, down } = sampled(scene, frame, Math.max(density, LEAST_DENSITY), shown);
    const pixels = new Map([...new Set(fills)].map((colour) => [colour, pixelOf(colour)]));
    const palette = new Uint32Array(fills.length + 2);
    palette[1] = pixelOf(blank);
    fills.forEach((colour, region) => (palette[region + 2] = pixels.get(colour) ?? 0));
    const image = new ImageData(across, down);
    const painted = new Uint32Array(image.data.buffer);
    for (let at = 0; at < marks.length; at++) painted[at] = palette[marks[at]];
    const canvas = new OffscreenCanvas(across, down);
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return canvas;
  };
})();
