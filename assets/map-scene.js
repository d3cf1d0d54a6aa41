// Laying regions out, as projected shapes or as tiles, and finding them by position.
(() => {
  const map = (window.slicewise.map ??= /** @type {MapParts} */ ({}));

  // Paths hold 32-bit numbers, which are too coarse for a street in degrees of longitude.
  const SCENE_SIZE = 1000;
  const MOST_NAMED_TILES = 48;
  const NAMED_TILE_WIDTH = 2.2;

  /** Only the open dataset's shapes are kept. @type {{ url: string, shapes: Promise<MapShapes> } | null} */
  let fetched = null;

  /** @type {MapParts["scenes"]["load"]} */
  const load = async (url) => {
    if (typeof url !== "string") return url;
    if (fetched?.url !== url) fetched = { url, shapes: window.slicewise.request(url, (response) => response.json()) };
    return fetched.shapes.catch((error) => {
      fetched = null;
      throw error;
    });
  };

  /**
   * Mercator, fitted to the bounds.
   * @param {Box} bounds West, south, east and north. West is below -180 if they cross that meridian.
   */
  const projection = ([west, south, east, north]) => {
    /** @param {number} latitude */
    const stretched = (latitude) =>
      (Math.asinh(Math.tan((Math.min(Math.max(latitude, -85), 85) * Math.PI) / 180)) * 180) / Math.PI;
    const top = stretched(north);
    const scale = SCENE_SIZE / Math.max(east - west, top - stretched(south));
    return {
      width: (east - west) * scale,
      height: (top - stretched(south)) * scale,
      /** @type {(position: Point) => Point} */
      project: ([longitude, latitude]) => [
        ((west < -180 && longitude > 0 ? longitude - 360 : longitude) - west) * scale,
        (top - stretched(latitude)) * scale,
      ],
    };
  };

  /**
   * @typedef {{ type: "Polygon", coordinates: Point[][] } | { type: "MultiPolygon", coordinates: Point[][][] }} Geometry
   * @param {Geometry} geometry
   * @param {(position: Point) => Point} project
   * @returns {Place}
   */
  const traced = (geometry, project) => {
    const path = new Path2D();
    const rings = () =>
      (geometry.type === "Polygon" ? geometry.coordinates : geometry.coordinates.flat()).map((ring) =>
        ring.flatMap(project),
      );
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const ring of geometry.type === "Polygon" ? geometry.coordinates : geometry.coordinates.flat()) {
      ring.forEach((position, at) => {
        const [x, y] = project(position);
        if (at) path.lineTo(x, y);
        else path.moveTo(x, y);
        left = Math.min(left, x);
        top = Math.min(top, y);
        right = Math.max(right, x);
        bottom = Math.max(bottom, y);
      });
      path.closePath();
    }
    return { path, rings, box: [left, top, right, bottom] };
  };

  /** @type {(shapes: MapShapes) => Scene} */
  const projected = ({ features, bbox, labels, names }) => {
    const { width, height, project } = projection(bbox);
    /** @type {Scene} */
    const scene = { width, height, places: labels.map(() => undefined), named: false, labels, names };
    for (const { id, geometry } of features) {
      const place = traced(/** @type {Geometry} */ (geometry), project);
      if (id === "unused") scene.surroundings = place;
      else scene.places[Number(id)] = place;
    }
    return scene;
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
    return { width: columns * across, height: Math.ceil(labels.length / columns), places, named, labels, names };
  };

  /** @type {WeakMap<MapShapes, Scene>} */
  const projectedScenes = new WeakMap();

  /** @type {MapParts["scenes"]["of"]} */
  const of = (shapes, values) => {
    if (!shapes.features.length) return tiled(shapes, values);
    const scene = projectedScenes.get(shapes) ?? projected(shapes);
    projectedScenes.set(shapes, scene);
    return scene;
  };

  const probe = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

  /** @type {(place: Place | undefined, point: Point) => boolean} */
  const holds = (place, [x, y]) => {
    if (!place) return false;
    const { box, path } = place;
    return x >= box[0] && x < box[2] && y >= box[1] && y < box[3] && (!path || probe.isPointInPath(path, x, y));
  };

  /** The last is painted on top. @type {MapParts["scenes"]["regionAt"]} */
  const regionAt = (scene, point) => {
    const region = scene.places.findLastIndex((place) => holds(place, point));
    return region < 0 ? undefined : region;
  };

  /** @type {MapParts["scenes"]["middle"]} */
  const middle = ([left, top, right, bottom]) => [(left + right) / 2, (top + bottom) / 2];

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

  map.scenes = { load, of, middle, regionAt, regionsIn, pointInside, neighbour };
})();
