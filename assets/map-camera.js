// What part of a scene is in view. A camera is a plain value, and each move gives a new one.
(() => {
  const map = (window.slicewise.map ??= /** @type {MapParts} */ ({}));

  // Pixels around the whole map, so that an outline at its edge is not cut.
  const MARGIN = 6;
  // A region that is zoomed in on becomes this many pixels wide.
  const CLOSE_UP = 60;

  /** Deep enough for a city block in a map of a nation's tracts. @param {Scene} scene */
  const mostZoom = ({ places }) => (places.length > 5000 ? 2000 : 200);

  /** @type {(value: number, low: number, high: number) => number} */
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

  /** The centre can go further from the middle as the zoom grows, so that zooming out ends on the whole map.
   * @type {(scene: Scene, zoom: number, centre: Point) => Camera} */
  const kept = ({ width, height }, zoom, [x, y]) => {
    const edge = 0.5 / zoom ** 2;
    return { zoom, centre: [clamp(x, width * edge, width * (1 - edge)), clamp(y, height * edge, height * (1 - edge))] };
  };

  /** @type {MapParts["cameras"]} */
  const cameras = {
    whole: (scene) => kept(scene, 1, [0, 0]),

    frame(scene, { zoom, centre }, width, height) {
      const room = (/** @type {number} */ side) => Math.max(side - 2 * MARGIN, 1);
      const scale = zoom * Math.min(room(width) / scene.width, room(height) / scene.height);
      return { width, height, scale, shift: [width / 2 - centre[0] * scale, height / 2 - centre[1] * scale] };
    },

    toPixels: ({ scale, shift }, [x, y]) => [x * scale + shift[0], y * scale + shift[1]],
    toScene: ({ scale, shift }, [x, y]) => [(x - shift[0]) / scale, (y - shift[1]) / scale],
    inView: (frame) => [...cameras.toScene(frame, [0, 0]), ...cameras.toScene(frame, [frame.width, frame.height])],

    panned: (scene, { zoom, centre }, { scale }, [x, y]) =>
      kept(scene, zoom, [centre[0] - x / scale, centre[1] - y / scale]),

    zoomed(scene, { zoom, centre }, frame, factor, about) {
      // Rounding must not leave a map that looks whole but counts as zoomed.
      const wanted = zoom * factor < 1.001 ? 1 : Math.min(zoom * factor, mostZoom(scene));
      const [x, y] = cameras.toScene(frame, about);
      const nearer = zoom / wanted;
      return kept(scene, wanted, [x + (centre[0] - x) * nearer, y + (centre[1] - y) * nearer]);
    },

    closeTo(scene, { zoom }, { scale }, box) {
      const wanted = (zoom * CLOSE_UP) / (map.scenes.side(box) * scale);
      return kept(scene, clamp(wanted, 1, mostZoom(scene)), map.scenes.middle(box));
    },

    showing(scene, camera, frame, box) {
      const [left, top, right, bottom] = cameras.inView(frame);
      if (box[0] >= left && box[1] >= top && box[2] <= right && box[3] <= bottom) return camera;
      const room = 0.9 * Math.min((right - left) / (box[2] - box[0]), (bottom - top) / (box[3] - box[1]));
      return kept(scene, clamp(camera.zoom * room, 1, camera.zoom), map.scenes.middle(box));
    },
  };

  map.cameras = cameras;
})();
