// Laying regions out, as projected shapes or as tiles, and finding them by position.
(() => {
  const map = (window.slicewise.map ??= /** @type {MapParts} */ ({}));

  const SCENE_SIZE = 1000;
  const MOST_NAMED_TILES = 48;
  const NAMED_TILE_WIDTH = 2.2;

  /** Only the open dataset's shapes are kept. @type {{ url: string, shapes: Promise<PackedScene> } | null} */
  let fetched = null;

  /** @type {MapParts["scenes"]["load"]} */
  const load = async (url) => {
    // The report holds its own.
    if (typeof url !== "string") return /** @type {PackedScene} */ (/** @type {unknown} */ (url));
    if (fetched?.url !== url) fetched = { url, shapes: window.slicewise.request(url, (response) => response.json()) };
    return fetched.shapes.catch((error) => {
      fetched = null;
      throw error;
    });
  };

  /** @param {string} text Little-endian 32-bit integers in base 64. */
  const unpacked = (text) => {
    const letters = atob(text);
    const bytes = new Uint8Array(letters.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
    return new Int32Array(bytes.buffer);
  };

  /** One region's share of the points. Its path is made when it is first needed, and in a large map few ever are. */
  class Shape {
    /** @type {Path2D | undefined} */
    #path;

    /**
     * @param {Geometry} geometry
     * @param {number} firstRing
     * @param {number} endRing
     */
    constructor(geometry, firstRing, endRing) {
      this.geometry = geometry;
      this.firstRing = firstRing;
      this.endRing = endRing;
      const { points, ringStarts } = geometry;
      let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
      for (let at = 2 * ringStarts[firstRing]; at < 2 * ringStarts[endRing]; at += 2) {
        left = Math.min(left, points[at]);
        top = Math.min(top, points[at + 1]);
        right = Math.max(right, points[at]);
        bottom = Math.max(bottom, points[at + 1]);
      }
      /** @type {Box} */
      this.box = [left, top, right, bottom];
    }

    get path() {
      if (this.#path) return this.#path;
      const path = new Path2D();
      for (const ring of ringsOf(this)) {
        path.moveTo(ring[0], ring[1]);
        for (let at = 2; at < ring.length; at += 2) path.lineTo(ring[at], ring[at + 1]);
        // `closePath` takes longer with each ring that the path already has.
        path.lineTo(ring[0], ring[1]);
      }
      return (this.#path = path);
    }
  }

  /** @type {MapParts["scenes"]["ringsOf"]} */
  const ringsOf = ({ geometry, firstRing = 0, endRing = 0, box: [left, top, right, bottom] }) => {
    if (!geometry) return [[left, top, right, top, right, bottom, left, bottom]];
    const { points, ringStarts } = geometry;
    return Array.from({ length: endRing - firstRing }, (_, ring) =>
      points.subarray(2 * ringStarts[firstRing + ring], 2 * ringStarts[firstRing + ring + 1]),
    );
  };

  /** @type {(packed: PackedScene) => Scene} */
  const shaped = (packed) => {
    const { labels, names, size } = packed;
    const unit = SCENE_SIZE / Math.max(...size);
    const steps = unpacked(packed.points);
    for (let at = 2; at < steps.length; at++) steps[at] += steps[at - 2];
    const points = new Float32Array(steps.length);
    for (let at = 0; at < steps.length; at++) points[at] = steps[at] * unit;
    const geometry = { points, ringStarts: unpacked(packed.ring_starts) };
    const [drawn, starts] = [unpacked(packed.drawn), unpacked(packed.shape_starts)];
    /** @param {number} at */
    const shape = (at) => new Shape(geometry, starts[at], starts[at + 1]);
    /** @type {Scene["places"]} */
    const places = labels.map(() => undefined);
    drawn.forEach((region, at) => (places[region] = shape(at)));
    return {
      width: size[0] * unit,
      height: size[1] * unit,
      places,
      surroundings: starts.length > drawn.length + 1 ? shape(drawn.length) : undefined,
      frames: packed.frames.map((frame) => /** @type {Box} */ (frame.map((edge) => edge * unit))),
      tiled: false,
      named: false,
      labels,
      names: names ?? labels,
    };
  };

  /** In reading order from the lowest value, and those with none last. @type {MapParts["scenes"]["of"]} */
  const tiled = ({ labels, names }, values) => {
    const named = labels.length <= MOST_NAMED_TILES;
    const across = named ? NAMED_TILE_WIDTH : 1;
    const columns = Math.max(Math.round(Math.sqrt(labels.length / across)), 1);
    const ranked = [...labels.keys()].sort((a, b) => (values[a] ?? Number.MAX_VALUE) - (values[b] ?? Number.MAX_VALUE));
    /** @type {Scene["places"]} */
    const places = labels.map(() => undefined);
    ranked.forEach((region, rank) => {
      const [column, row] = [rank % columns, Math.floor(rank / columns)];
      places[region] = { box: [column * across, row, (column + 1) * across, row + 1] };
    });
    const [width, height] = [columns * across, Math.ceil(labels.length / columns)];
    return { width, height, places, frames: [], tiled: true, named, labels, names: names ?? labels };
  };

  /** @type {WeakMap<PackedScene, Scene>} */
  const shapedScenes = new WeakMap();

  /** @type {MapParts["scenes"]["of"]} */
  const of = (packed, values) => {
    if (!packed.points) return tiled(packed, values);
    const scene = shapedScenes.get(packed) ?? shaped(packed);
    shapedScenes.set(packed, scene);
    return scene;
  };

  /** The border around some regions: their edges, but for those that two of them share.
   * @type {MapParts["scenes"]["around"]} */
  const around = (places) => {
    /** By their middles. @type {Map<number, Box>} */
    const edges = new Map();
    for (const ring of places.flatMap(ringsOf)) {
      for (let at = 0, before = ring.length - 2; at < ring.length; before = at, at += 2) {
        const [x, y] = [ring[before] + ring[at], ring[before + 1] + ring[at + 1]];
        const key = Math.round(x * 4096) * 2 ** 24 + Math.round(y * 4096);
        if (!edges.delete(key)) edges.set(key, [ring[before], ring[before + 1], ring[at], ring[at + 1]]);
      }
    }
    const path = new Path2D();
    for (const [x, y, toX, toY] of edges.values()) {
      path.moveTo(x, y);
      path.lineTo(toX, toY);
    }
    return path;
  };

  const probe = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

  /** @type {(place: Place | undefined, point: Point) => boolean} */
  const holds = (place, point) => {
    if (!place) return false;
    const [x, y, box] = [point[0], point[1], place.box];
    if (x < box[0] || x >= box[2] || y < box[1] || y >= box[3]) return false;
    return !place.path || probe.isPointInPath(place.path, x, y);
  };

  /** The last is painted on top. @type {MapParts["scenes"]["regionAt"]} */
  const regionAt = (scene, point) => {
    const region = scene.places.findLastIndex((place) => holds(place, point));
    return region < 0 ? undefined : region;
  };

  /** @type {MapParts["scenes"]["middle"]} */
  const middle = ([left, top, right, bottom]) => [(left + right) / 2, (top + bottom) / 2];

  /** @type {MapParts["scenes"]["side"]} */
  const side = ([left, top, right, bottom]) => Math.max(right - left, bottom - top);

  /** Those whose middle is in the box. @type {MapParts["scenes"]["regionsIn"]} */
  const regionsIn = ({ places }, box) =>
    places.flatMap((place, region) => (place && holds({ box }, middle(place.box)) ? [region] : []));

  /** The middle of a shape's box may lie outside the shape. @type {MapParts["scenes"]["pointInside"]} */
  const pointInside = (scene, region, within) => {
    const place = scene.places[region];
    if (!place) return null;
    const [left, top, right, bottom] = place.box.map((edge, at) => (at < 2 ? Math.max : Math.min)(edge, within[at]));
    if (left >= right || top >= bottom) return null;
    const shares = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9];
    const points = shares.flatMap((across) =>
      shares.map((down) => /** @type {Point} */ ([left + (right - left) * across, top + (bottom - top) * down])),
    );
    return points.find((point) => holds(place, point)) ?? null;
  };

  /** The nearest region that lies ahead, where a step aside counts double. @type {MapParts["scenes"]["neighbour"]} */
  const neighbour = (scene, from, [east, south]) => {
    let nearest;
    let least = Infinity;
    for (const [region, place] of scene.places.entries()) {
      if (!place) continue;
      const [x, y] = middle(place.box).map((value, axis) => value - from[axis]);
      const ahead = x * east + y * south;
      const distance = ahead + 2 * Math.abs(x * south - y * east);
      if (ahead > 0 && distance < least) [nearest, least] = [region, distance];
    }
    return nearest;
  };

  map.scenes = { load, of, ringsOf, around, middle, side, regionAt, regionsIn, pointInside, neighbour };
})();
