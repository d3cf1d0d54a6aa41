// One map on the screen: its canvases, its camera, and the region that is selected or pointed at.
(() => {
  const slicewise = window.slicewise;
  const map = (slicewise.map ??= /** @type {MapParts} */ ({}));
  const { element } = slicewise;

  // On paper the whole map is painted this large, and the style sheet fits it into whatever room it has.
  const PRINT_SIDE = 520;
  const PRINT_DENSITY = 4;
  // In pixels. A link zooms in on a region that is too small to see, and Find on one that is hard to spot.
  const SPECK = 4;
  const HARD_TO_SPOT = 40;
  const KEYS = "Arrow keys move between places, Enter chooses one, and plus and minus zoom.";

  /** @type {(corners: [Point, Point]) => Box} */
  const between = ([[x, y], [otherX, otherY]]) => [
    Math.min(x, otherX),
    Math.min(y, otherY),
    Math.max(x, otherX),
    Math.max(y, otherY),
  ];

  map.view = (linked) => {
    const { scenes, cameras, painter } = map;
    // Outlines have a canvas of their own, so that a hover or a click repaints no region.
    const [colours, outlines] = [element("canvas"), element("canvas")];
    const tip = element("div", { class: "map-tip", role: "status" });
    const band = element("div", { class: "map-band", hidden: true });
    const plot = element("div", { class: "plot", role: "application", tabindex: 0 }, colours, outlines, band, tip);

    // `show` sets these five before the plot is put on the page.
    /** @type {Scene} */ let scene;
    /** @type {MapData} */ let data;
    /** @type {Camera} */ let camera;
    /** @type {string[]} */ let fills;
    /** @type {Outlined} */ let outlined;
    /** @type {number | undefined} */ let selected;
    /** @type {number | undefined} */ let pointed;
    let printing = false;
    let paintRequest = 0;
    let paintedSize = "";

    const frame = () => {
      if (!printing) return cameras.frame(scene, camera, plot.clientWidth, plot.clientHeight);
      const fit = PRINT_SIDE / Math.max(scene.width, scene.height);
      return cameras.frame(scene, cameras.whole(scene), scene.width * fit, scene.height * fit);
    };
    const size = () => [plot.clientWidth, plot.clientHeight, devicePixelRatio].join();
    const density = () => (printing ? PRINT_DENSITY : devicePixelRatio);
    /** @param {number | undefined} region */
    const placeOf = (region) => (region === undefined ? undefined : scene.places[region]);
    /** @param {string | undefined} label */
    const regionCalled = (label) => (label && scene.labels.includes(label) ? scene.labels.indexOf(label) : undefined);
    /** @param {number} region */
    const captionOf = (region) => data.figure.captions[data.figure.caption_of[region]];

    /** @param {number | undefined} region */
    const setSelected = (region) => {
      selected = region;
      const places = (data.picked ?? [selected]).flatMap((at) => placeOf(at) ?? []);
      outlined = { places, border: scenes.around(places) };
    };

    const paintOutlines = () => {
      painter.outlines(outlines, frame(), density(), outlined, printing ? undefined : placeOf(pointed));
    };

    const paint = () => {
      cancelAnimationFrame(paintRequest);
      paintedSize = size();
      painter.regions(colours, scene, frame(), density(), fills, data.figure.blank[0]);
      paintOutlines();
    };

    /** @param {Camera} moved */
    const follow = (moved) => {
      if (moved === camera) return;
      camera = moved;
      plot.toggleAttribute("data-zoomed", camera.zoom > 1);
      cancelAnimationFrame(paintRequest);
      paintRequest = requestAnimationFrame(paint);
    };

    /** @param {Camera} moved */
    const moveTo = (moved) => {
      follow(moved);
      for (const other of linked()) other.follow(moved);
    };

    /** @param {number | undefined} region */
    const bringIntoView = (region) => {
      const place = placeOf(region);
      if (place && camera.zoom > 1) moveTo(cameras.showing(scene, camera, frame(), place.box));
    };

    /**
     * Outlines a region lightly, and names it beside a point.
     * @param {number | undefined} region
     * @param {Point} at
     */
    const pointAt = (region, [x, y] = [0, 0]) => {
      if (region !== pointed) {
        pointed = region;
        tip.replaceChildren(
          ...(region === undefined ? [] : [element("b", {}, scene.names[region]), captionOf(region)]),
        );
        plot.toggleAttribute("data-pointing", region !== undefined);
        paintOutlines();
      }
      if (region === undefined) return;
      const left = Math.max(Math.min(x - tip.offsetWidth / 2, plot.clientWidth - tip.offsetWidth), 0);
      const above = y - tip.offsetHeight - 14;
      tip.style.translate = `${Math.round(left)}px ${Math.round(above < 0 ? y + 22 : above)}px`;
    };

    /** @type {(regions: number[], drag: boolean) => void} */
    const announce = (regions, drag) => {
      const detail = { regions, labels: scene.labels, drag };
      plot.dispatchEvent(new CustomEvent("slicewise:pick", { bubbles: true, detail }));
    };

    /** @type {MapActions} */
    const actions = {
      hover(point) {
        const region = point ? scenes.regionAt(scene, cameras.toScene(frame(), point)) : undefined;
        pointAt(region, point ?? undefined);
        for (const other of linked()) other.name(region);
      },
      pick(point) {
        actions.hover(point);
        actions.pickCurrent();
      },
      pickCurrent() {
        if (pointed === undefined) return;
        if (data.picked) announce([pointed], false);
        else slicewise.view.set({ region: scene.labels[pointed] }, data.path);
      },
      dragPicks: (withShift) => Boolean(data.picked) && (withShift || camera.zoom === 1),
      stretch(corners) {
        band.hidden = !corners;
        if (!corners) return;
        const [left, top, right, bottom] = between(corners);
        band.style.cssText = `left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${bottom - top}px`;
      },
      pickBetween([one, other]) {
        const box = between([cameras.toScene(frame(), one), cameras.toScene(frame(), other)]);
        const regions = scenes.regionsIn(scene, box);
        if (regions.length) announce(regions, true);
      },
      pan: (by) => moveTo(cameras.panned(scene, camera, frame(), by)),
      zoom(factor, about = [plot.clientWidth / 2, plot.clientHeight / 2]) {
        pointAt(undefined);
        moveTo(cameras.zoomed(scene, camera, frame(), factor, about));
      },
      showWhole: () => actions.zoom(0),
      step(direction) {
        const from = placeOf(pointed ?? selected);
        const next = from && scenes.neighbour(scene, scenes.middle(from.box), direction);
        const region = next ?? pointed ?? (from ? selected : scene.places.findIndex(Boolean));
        bringIntoView(region);
        name(region);
        for (const other of linked()) other.name(region);
      },
    };

    /** @type {MapView["name"]} */
    const name = (region) => {
      const place = placeOf(region);
      if (place) pointAt(region, cameras.toPixels(frame(), [scenes.middle(place.box)[0], place.box[1]]));
      else pointAt(undefined);
    };
    map.listen(plot, actions);

    // In device pixels, a move to a sharper screen counts as a change of size too. Safari lacks that box.
    const observer = new ResizeObserver(() => plot.isConnected && size() !== paintedSize && paint());
    const hasDevicePixels = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    observer.observe(plot, { box: hasDevicePixels ? "device-pixel-content-box" : "content-box" });

    /** @type {(region: number, place: Place, now: Frame, corner: DOMRect) => DrawnRegion} */
    const drawnRegion = (region, { box }, now, corner) => {
      /** @type {(point: Point) => Point} */
      const inWindow = (point) => {
        const [x, y] = cameras.toPixels(now, point);
        return [x + corner.x, y + corner.y];
      };
      const [x, y] = inWindow([box[0], box[1]]);
      return {
        name: scene.names[region],
        caption: captionOf(region),
        colour: fills[region],
        get selected() {
          return data.picked?.includes(region) ?? region === selected;
        },
        box: { x, y, width: (box[2] - box[0]) * now.scale, height: (box[3] - box[1]) * now.scale },
        get point() {
          const point = scenes.pointInside(scene, region, cameras.inView(now));
          return point && inWindow(point);
        },
      };
    };

    return {
      plot,
      actions,
      follow,
      name,
      shown: () => ({ scene, data, fills, camera }),
      show(newScene, newData, keepCamera) {
        [scene, data, fills] = [newScene, newData, painter.fills(newData.figure)];
        if (!keepCamera) follow(cameras.whole(scene));
        setSelected(data.path || data.picked ? undefined : regionCalled(slicewise.selection?.region));
        pointAt(undefined);
        plot.setAttribute("aria-label", `${data.title}. ${data.note} ${KEYS}`);
        paint();
      },
      select(label) {
        // A map that leads to another page has no selection of its own.
        const region = data.path || data.picked ? undefined : regionCalled(label);
        if (region === selected) return;
        setSelected(region);
        // What the user has just clicked is in view, and must not slide away.
        if (region !== pointed) bringIntoView(region);
        paintOutlines();
      },
      bringIntoView(label, closely) {
        const region = regionCalled(label);
        const place = placeOf(region);
        const isSpeck =
          place && !scene.tiled && scenes.side(place.box) * frame().scale < (closely ? HARD_TO_SPOT : SPECK);
        if (isSpeck) moveTo(cameras.closeTo(scene, camera, frame(), place.box));
        else bringIntoView(region);
      },
      setPrinting(isPrinting) {
        printing = isPrinting;
        paint();
      },
      regions() {
        const [now, corner] = [frame(), plot.getBoundingClientRect()];
        return Object.fromEntries(
          scene.places.flatMap((place, at) => (place ? [[scene.labels[at], drawnRegion(at, place, now, corner)]] : [])),
        );
      },
    };
  };
})();
