// Painting a scene on a canvas of any size. Nothing here knows the page, so the screen and paper get the same map.
(() => {
  const map = (window.slicewise.map ??= /** @type {MapParts} */ ({}));

  const INK = "#1c2733";
  const BORDER = "rgb(140 155 170 / 80%)";
  const FRAME = "#c3cbd4";
  const SHADES = 256;
  // With more regions than this in view, they are painted by the pixel and have no borders.
  const MOST_PATHS = 5000;
  // A selected region that is smaller than this, in pixels, gets a ring.
  const RING = 9;

  /** @param {string} colour As #rrggbb. */
  const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

  /** Evenly spaced blends of the colours. @param {string[]} colours */
  const blends = (colours) => {
    const stops = colours.map(channels);
    return Array.from({ length: SHADES }, (_, shade) => {
      const position = (shade / (SHADES - 1)) * (stops.length - 1);
      const low = Math.min(Math.floor(position), stops.length - 2);
      const mixed = stops[low].map((part, at) => Math.round(part + (stops[low + 1][at] - part) * (position - low)));
      return `#${mixed.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
    });
  };

  /** @type {MapParts["painter"]["fills"]} */
  const fills = ({ values, scale: { colours, low, high, stepped }, blank }) => {
    const shades = stepped ? colours : blends(colours);
    return values.map((value) => {
      if (value === null) return blank[0];
      return shades[Math.round(Math.min(Math.max((value - low) / (high - low), 0), 1) * (shades.length - 1))];
    });
  };

  /**
   * A cleared canvas that draws in scene units.
   * @param {HTMLCanvasElement} canvas
   * @param {Frame} frame
   * @param {number} density
   */
  const prepared = (canvas, { width, height, scale, shift }, density) => {
    const [across, down] = [Math.round(width * density), Math.round(height * density)];
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.resetTransform();
    context.clearRect(0, 0, across, down);
    context.setTransform(scale * density, 0, 0, scale * density, shift[0] * density, shift[1] * density);
    context.lineJoin = "round";
    return context;
  };

  /**
   * A long name loses its middle, since names that start alike often differ at the end.
   * @param {CanvasRenderingContext2D} context
   * @param {string} name
   * @param {number} room
   */
  const shortened = (context, name, room) => {
    const letters = [...name];
    let text = name;
    for (let kept = Math.min(letters.length - 1, 120); kept > 2 && context.measureText(text).width > room; kept--) {
      const end = Math.floor(kept / 3);
      text = `${letters.slice(0, kept - end).join("")}…${letters.slice(-end).join("")}`;
    }
    return text;
  };

  /**
   * Tiles end on whole pixels of the canvas. Blurred edges would make small ones look paler than they are.
   * @param {CanvasRenderingContext2D} context
   * @param {Frame} frame
   * @param {number} density
   * @param {Box} box
   * @param {string} fill
   * @param {string} name
   */
  const paintTile = (context, { scale, shift }, density, box, fill, name) => {
    const [left, top, right, bottom] = box.map((edge, at) => Math.round((edge * scale + shift[at % 2]) * density));
    const gap = scale < 5 ? 0 : Math.round((scale < 20 ? 0.6 : 2) * density);
    context.fillStyle = fill;
    context.fillRect(
      left + gap / 2 - (gap % 2) / 2,
      top + gap / 2 - (gap % 2) / 2,
      right - left - gap,
      bottom - top - gap,
    );
    if (!name) return;
    const [red, green, blue] = channels(fill);
    context.fillStyle = 0.3 * red + 0.6 * green + 0.1 * blue < 130 ? "white" : INK;
    context.fillText(shortened(context, name, right - left - 10 * density), (left + right) / 2, (top + bottom) / 2);
  };

  /** In pixels. Borders thin as the regions get small, so that they never hide the colours.
   * @type {(scene: Scene, scale: number) => number} */
  const borderWidth = (scene, scale) =>
    Math.min((scale * Math.sqrt((scene.width * scene.height) / scene.places.length)) / 40, 0.7);

  /** @type {MapParts["painter"]["regions"]} */
  const regions = (canvas, scene, frame, density, colours, blank) => {
    const context = prepared(canvas, frame, density);
    const [left, top, right, bottom] = map.cameras.inView(frame);
    /** @type {number[]} */
    const shown = [];
    scene.places.forEach((place, region) => {
      const box = place?.box;
      if (box && box[2] >= left && box[0] <= right && box[3] >= top && box[1] <= bottom) shown.push(region);
    });
    const places = /** @type {Place[]} */ (scene.places);

    if (scene.tiled) {
      context.resetTransform();
      context.font = `${12 * density}px ${getComputedStyle(document.body).fontFamily}`;
      context.textAlign = "center";
      context.textBaseline = "middle";
      for (const region of shown) {
        paintTile(context, frame, density, places[region].box, colours[region], scene.named ? scene.names[region] : "");
      }
      return;
    }

    context.lineWidth = 0.7 / frame.scale;
    context.strokeStyle = FRAME;
    for (const [x, y, toX, toY] of scene.frames) context.strokeRect(x, y, toX - x, toY - y);
    if (shown.length > MOST_PATHS) {
      if (!canvas.width || !canvas.height) return;
      context.resetTransform();
      context.drawImage(map.raster(scene, frame, density, shown, colours, blank), 0, 0, canvas.width, canvas.height);
      return;
    }

    const usualWidth = borderWidth(scene, frame.scale) / frame.scale;
    context.strokeStyle = BORDER;
    /** @type {(place: Place | undefined, fill: string) => void} */
    const paintShape = (place, fill) => {
      if (!place?.path) return;
      const { path, box } = place;
      // A town's regions are far smaller than the usual one.
      context.lineWidth = Math.min(usualWidth, map.scenes.side(box) / 20);
      context.fillStyle = fill;
      context.fill(path);
      context.stroke(path);
    };
    // An inset's islands may be under a pixel wide, so they get a coastline, which the colours then half cover.
    context.lineWidth = 1 / frame.scale;
    for (const region of scene.frames.flatMap((box) => map.scenes.regionsIn(scene, box))) {
      const { path } = places[region];
      if (path) context.stroke(path);
    }
    paintShape(scene.surroundings, blank);
    for (const region of shown) paintShape(places[region], colours[region]);
  };

  /** @type {MapParts["painter"]["outlines"]} */
  const outlines = (canvas, frame, density, selected, pointed) => {
    const context = prepared(canvas, frame, density);
    context.lineCap = "round";
    /** @type {(path: Path2D, halo: number, pixels: number) => void} */
    const stroke = (path, halo, pixels) => {
      Object.assign(context, { strokeStyle: "white", lineWidth: halo / frame.scale }).stroke(path);
      Object.assign(context, { strokeStyle: INK, lineWidth: pixels / frame.scale }).stroke(path);
    };
    if (pointed) stroke(map.scenes.around([pointed]), 3, 1.2);
    const { places, border } = selected;
    if (places.length === 1 && map.scenes.side(places[0].box) * frame.scale < RING) {
      const ring = new Path2D();
      ring.arc(...map.scenes.middle(places[0].box), RING / frame.scale, 0, 2 * Math.PI);
      stroke(ring, 4.5, 2);
    } else if (places.length > 1) stroke(border, 4, 1.8);
    else stroke(border, 5.5, 2.5);
  };

  /** @type {MapParts["painter"]["picture"]} */
  const picture = ({ scene, data, fills: colours }, width) => {
    const scale = width / scene.width;
    /** @type {(place: Place) => string} */
    const outline = (place) =>
      map.scenes
        .ringsOf(place)
        .map((ring) => `M${Array.from(ring, (value) => Math.round(value * scale * 100) / 100).join(" ")}Z`)
        .join("");
    /** @type {MapPicture["shapes"]} */
    const shapes = scene.places.flatMap((place, region) =>
      place ? [{ d: outline(place), fill: colours[region], name: scene.named ? scene.names[region] : undefined }] : [],
    );
    if (scene.surroundings) shapes.unshift({ d: outline(scene.surroundings), fill: data.figure.blank[0] });
    const frames = scene.frames.map((box) => ({ d: outline({ box }) }));
    return { data, width, height: scene.height * scale, border: borderWidth(scene, scale), shapes, frames };
  };

  map.painter = { channels, fills, regions, outlines, picture };
})();
