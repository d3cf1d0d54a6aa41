// A table is one stop for the Tab key, however many links it has. The arrow keys, Home and End move among them.
(() => {
  // The segment's tables have keys of their own, which also choose the period.
  const FRAMES = ".scroll[role=group]:not(.periods-frame, .legend-frame)";
  const CONTROLS = "button, a[href]";

  /** @param {Element} node */
  const controlsIn = (node) => /** @type {HTMLElement[]} */ ([...node.querySelectorAll(CONTROLS)]);
  /** @param {Element} control */
  const columnOf = (control) => control.closest("td")?.cellIndex ?? control.closest("th")?.cellIndex ?? 0;

  /** @type {(frame: Element, stop: HTMLElement) => void} */
  const makeStop = (frame, stop) => {
    for (const other of frame.querySelectorAll("[tabindex='0']")) other.setAttribute("tabindex", "-1");
    stop.tabIndex = 0;
  };

  /**
   * The control nearest to this one's column, in the next row that has any.
   * @type {(frame: Element, from: Element, step: 1 | -1) => HTMLElement | undefined}
   */
  const inNextRow = (frame, from, step) => {
    const rows = [...frame.querySelectorAll("tr")].filter((row) => row.querySelector(CONTROLS));
    const row = rows[rows.findIndex((own) => own.contains(from)) + step];
    /** @param {Element} control */
    const distance = (control) => Math.abs(columnOf(control) - columnOf(from));
    return row && controlsIn(row).sort((a, b) => distance(a) - distance(b))[0];
  };

  /** @type {(from: HTMLElement, step: 1 | -1) => HTMLElement | undefined} */
  const inSameRow = (from, step) => {
    const controls = controlsIn(from.closest("tr") ?? from);
    return controls[controls.indexOf(from) + step];
  };

  /** @type {Record<string, (frame: Element, from: HTMLElement) => HTMLElement | undefined>} */
  const MOVES = {
    ArrowDown: (frame, from) => inNextRow(frame, from, 1),
    ArrowUp: (frame, from) => inNextRow(frame, from, -1),
    ArrowRight: (_, from) => inSameRow(from, 1),
    ArrowLeft: (_, from) => inSameRow(from, -1),
    Home: (frame) => controlsIn(frame)[0],
    End: (frame) => controlsIn(frame).pop(),
  };

  /** @param {Event} event */
  const frameOf = ({ target }) =>
    target instanceof HTMLElement && target.matches(CONTROLS) ? target.closest(FRAMES) : null;

  document.addEventListener("keydown", (event) => {
    const frame = frameOf(event);
    // Alt and an arrow is the browser's Back or Forward.
    if (!frame || event.altKey || event.ctrlKey || event.metaKey) return;
    const next = MOVES[event.key]?.(frame, /** @type {HTMLElement} */ (event.target));
    if (!next) return;
    event.preventDefault();
    next.focus();
  });

  document.addEventListener("focusin", (event) => {
    const frame = frameOf(event);
    if (frame) makeStop(frame, /** @type {HTMLElement} */ (event.target));
  });

  document.addEventListener("slicewise:content", () => {
    for (const frame of document.querySelectorAll(FRAMES)) {
      for (const fresh of frame.querySelectorAll(`:is(${CONTROLS}):not([tabindex])`)) {
        fresh.setAttribute("tabindex", "-1");
      }
      const link = frame.querySelector(`tbody :is(${CONTROLS})`);
      const first = link ?? frame.querySelector(CONTROLS);
      // A table with no links is a stop itself, so that the keys can scroll it. A phone may hide its headings.
      frame.setAttribute("tabindex", link ? "-1" : "0");
      if (!frame.querySelector("[tabindex='0']")) first?.setAttribute("tabindex", "0");
    }
  });
})();
