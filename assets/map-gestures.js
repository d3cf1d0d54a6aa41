// Turning the mouse, fingers and keys into a map's actions.
(() => {
  const map = (window.slicewise.map ??= /** @type {MapParts} */ ({}));

  // A press that moves no further than this, in pixels, is a click.
  const SLIP = 5;
  const KEY_ZOOM = 1.6;

  /** @type {(a: Point, b: Point) => number} */
  const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

  /** @type {MapParts["listen"]} */
  const listenToPointers = (plot, actions) => {
    /** Where each pressed pointer last was. @type {Map<number, Point>} */
    const pressed = new Map();
    let dragged = false;
    /** The corner where a drag that picks regions began. @type {Point | null} */
    let corner = null;

    /** @type {(event: MouseEvent) => Point} */
    const pointOf = ({ clientX, clientY }) => {
      const { left, top } = plot.getBoundingClientRect();
      return [clientX - left, clientY - top];
    };

    plot.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      pressed.set(event.pointerId, pointOf(event));
      dragged = pressed.size > 1;
      // A finger scrolls the page or moves the map.
      const picks = event.pointerType !== "touch" && actions.dragPicks(event.shiftKey);
      corner = picks ? pointOf(event) : null;
      plot.setPointerCapture(event.pointerId);
    });

    plot.addEventListener("pointermove", (event) => {
      const [before, now] = [pressed.get(event.pointerId), pointOf(event)];
      if (!before) return actions.hover(now);
      dragged ||= distance(before, now) > SLIP;
      if (!dragged) return undefined;
      pressed.set(event.pointerId, now);
      // In a pinch the other finger holds its place on the map.
      const other = [...pressed.values()].find((point) => point !== now);
      if (other) actions.zoom(Math.max(distance(now, other), 1) / Math.max(distance(before, other), 1), other);
      else if (corner) actions.stretch([corner, now]);
      else actions.pan([now[0] - before[0], now[1] - before[1]]);
      return actions.hover(null);
    });

    plot.addEventListener("pointerup", (event) => {
      if (!pressed.delete(event.pointerId)) return;
      actions.stretch(null);
      if (!dragged) actions.pick(pointOf(event));
      else if (corner) actions.pickBetween([corner, pointOf(event)]);
    });
    plot.addEventListener("pointercancel", (event) => {
      pressed.delete(event.pointerId);
      actions.stretch(null);
      actions.hover(null);
    });
    // A finger always leaves when it lifts, and what it tapped should stay named.
    plot.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && actions.hover(null));

    // The wheel alone scrolls the page. A pinch on a trackpad comes as the wheel with Ctrl.
    /** @param {WheelEvent} event */
    const wheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      actions.zoom(Math.exp(-Math.min(Math.max(event.deltaY, -40), 40) / 100), pointOf(event));
    };
    plot.addEventListener("wheel", wheel, { passive: false });
  };

  /** @type {MapParts["listen"]} */
  const listenToKeys = (plot, actions) => {
    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowLeft: () => actions.step([-1, 0]),
      ArrowRight: () => actions.step([1, 0]),
      ArrowUp: () => actions.step([0, -1]),
      ArrowDown: () => actions.step([0, 1]),
      Enter: actions.pickCurrent,
      " ": actions.pickCurrent,
      "+": () => actions.zoom(KEY_ZOOM),
      "=": () => actions.zoom(KEY_ZOOM),
      "-": () => actions.zoom(1 / KEY_ZOOM),
      0: actions.showWhole,
      Escape: () => actions.hover(null),
    };
    plot.addEventListener("keydown", (event) => {
      if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys[event.key]();
    });
    plot.addEventListener("blur", () => actions.hover(null));
  };

  map.listen = (plot, actions) => {
    listenToPointers(plot, actions);
    listenToKeys(plot, actions);
  };
})();
