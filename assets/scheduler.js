// The one place that decides what to ask the server for. Whatever happens, `refresh` compares what is on screen with
// the URL and asks for what is out of date. docs/architecture.md has the rules.
(() => {
  const slicewise = window.slicewise;
  const { render } = slicewise;

  const POLL_MILLISECONDS = 400;
  const PAINT_MILLISECONDS = 50;
  /** Opening large files takes far longer than any panel, whose long work shows progress. */
  const ACTION_MINUTES = 15;

  /** Goes up whenever the workspace may have changed, which puts every earlier answer out of date. */
  let generation = 0;
  /** The server's tag for the dataset that the latest answer came from. */
  let datasetTag = "";
  let isLayingOut = false;
  /** How many panels, such as the map, are still being painted. Late panels wait for them. */
  let painting = 0;
  /** Whether the next page to be shown starts at its top, even if it has the same path. */
  let isArriving = false;

  /** @returns {View} */
  const currentView = () => ({ path: location.pathname, query: new URLSearchParams(location.search), generation });

  /**
   * Whether an answer for `view` that read `keys` is also the answer for what the URL says now.
   * @param {View} view
   * @param {string[]} keys
   */
  const stillHolds = (view, keys) => {
    const now = currentView();
    if (view.path !== now.path || view.generation !== now.generation) return false;
    return keys.every((key) => view.query.get(key) === now.query.get(key));
  };

  /**
   * @param {string} id
   * @param {boolean} live
   * @returns {Part}
   */
  const newPart = (id, live, late = false) => ({
    id,
    live,
    late,
    shown: null,
    request: null,
    failure: null,
    poll: "no",
    timer: 0,
  });

  const page = newPart("page", false);
  /** @type {Map<string, Part>} */
  const panels = new Map();
  const allParts = () => [page, ...panels.values()];

  /** @param {Part} part */
  const isCurrent = ({ shown }) => shown !== null && stillHolds(shown.view, shown.keys);

  /** @param {Part} part */
  const cancel = (part) => {
    part.request?.controller.abort();
    part.request = null;
  };

  /**
   * @param {Part} part
   * @param {unknown} error
   */
  const fail = (part, error) => {
    part.failure = { message: error instanceof Error ? error.message : String(error), isRetried: false };
    if (part.live) pollSoon(part);
  };

  /** @param {Part} part */
  const pollSoon = (part) => {
    clearTimeout(part.timer);
    part.poll = "soon";
    part.timer = window.setTimeout(() => {
      part.poll = "due";
      refresh();
    }, POLL_MILLISECONDS);
  };

  /**
   * @param {Part} part
   * @param {Answer} answer
   * @param {View} view
   */
  const record = (part, { keys, pending }, view) => {
    part.shown = { view, keys, pending };
    part.failure = null;
    // The server stops work that nobody asks for.
    if (pending || part.live) pollSoon(part);
  };

  /**
   * @param {Part} part
   * @param {Answer} answer
   * @param {View} view
   */
  const showPanel = async (part, answer, view) => {
    const isAwaitedPaint = !part.shown || (!part.late && !part.live);
    record(part, answer, view);
    if (isAwaitedPaint) painting += 1;
    try {
      await slicewise.inTime(render.panel(part.id, answer.content), 1);
    } catch (error) {
      // The map fetches its shapes while it is drawn, and the pies fetch plotly.js. That too can fail.
      part.shown = null;
      fail(part, new Error("Slicewise could not draw a chart. Check that it is still running, then try again."));
      console.warn(error);
    }
    if (isAwaitedPaint) {
      await new Promise((resolve) => setTimeout(resolve, PAINT_MILLISECONDS));
      painting -= 1;
    }
    refresh();
  };

  /**
   * Writes values as the app does, such as 1 for 1.0, so that the controls know them. It is no step in the history.
   * @param {PageAnswer["respelled"]} values
   * @param {View} view
   */
  const respell = (values, view) => {
    for (const [key, value] of Object.entries(values)) {
      const address = new URL(location.href);
      if (address.searchParams.get(key) !== view.query.get(key)) continue;
      for (const query of [address.searchParams, view.query]) query.set(key, value);
      history.replaceState(null, "", address);
      document.dispatchEvent(new Event("slicewise:view"));
    }
  };

  /**
   * @param {PageAnswer} answer
   * @param {View} view
   */
  const showPage = async (answer, view) => {
    respell(answer.respelled, view);
    for (const part of panels.values()) {
      cancel(part);
      clearTimeout(part.timer);
    }
    panels.clear();
    isLayingOut = true;
    await render.layout(answer.content);
    isLayingOut = false;
    if (isArriving || (page.shown && page.shown.view.path !== view.path)) render.arrival();
    isArriving = false;
    record(page, answer, view);
    render.remark(answer.ignored);
    for (const placed of answer.panels) {
      const part = newPart(placed.name, placed.live, !placed.answer);
      panels.set(part.id, part);
      if (placed.answer && stillHolds(view, placed.answer.keys)) showPanel(part, placed.answer, view);
    }
  };

  /** @param {Part} part */
  const ask = async (part) => {
    const request = { view: currentView(), controller: new AbortController() };
    const url = (part === page ? `/page${location.pathname}` : `/panel/${part.id}`) + location.search;
    clearTimeout(part.timer);
    part.request = request;
    part.poll = "no";
    /** @type {Answer | null} */
    const answer = await slicewise.request(url, render.read, { signal: request.controller.signal }).catch((error) => {
      if (part.request === request) fail(part, error);
      return null;
    });
    if (part.request !== request) return;
    part.request = null;
    if (answer && stillHolds(request.view, answer.keys)) {
      if (answer.dataset !== datasetTag) {
        datasetTag = answer.dataset;
        startGeneration();
      }
      const view = { ...request.view, generation };
      if (part === page) await showPage(/** @type {PageAnswer} */ (answer), view);
      else showPanel(part, answer, view);
    }
    refresh();
  };

  /** Charts that are out of sight must not hold up what the user is looking at. @param {Part} part */
  const isAwaited = (part) => !part.late && !part.live && !part.failure && !isCurrent(part);

  /** @param {Part} part */
  const update = (part) => {
    const isPolled = part.live || part.shown?.pending;
    if (part.request && !stillHolds(part.request.view, part.shown?.keys ?? [])) cancel(part);
    if (isCurrent(part) && !isPolled) {
      // Going back to what is on screen needs no answer, and so mends a failure too.
      cancel(part);
      part.failure = null;
      return;
    }
    if (part.request) return;
    if (part.poll !== "due" && part.failure && !part.failure.isRetried) return;
    if (isCurrent(part) && part.poll === "soon") return;
    if (!part.shown && part !== page && painting) return;
    if (part.late && !isPolled && (painting || allParts().some(isAwaited))) return;
    ask(part);
  };

  const refresh = () => {
    if (isLayingOut) return;
    update(page);
    const isPageCurrent = isCurrent(page);
    // A page's answer brings its panels along.
    for (const part of panels.values()) (isPageCurrent ? update : cancel)(part);

    document.getElementById("page")?.toggleAttribute("data-outdated", !isPageCurrent);
    for (const part of panels.values()) {
      document.getElementById(part.id)?.toggleAttribute("data-outdated", isPageCurrent && !isCurrent(part));
    }
    const failure = allParts().find((part) => part.failure)?.failure;
    slicewise.setProblem("view", failure ? { message: failure.message, retry } : null);
  };

  /** A failure stays on show while it is tried again. */
  const allowRetries = () => {
    for (const { failure } of allParts()) if (failure) failure.isRetried = true;
  };

  const retry = () => {
    allowRetries();
    refresh();
  };

  const startGeneration = () => {
    generation += 1;
    allowRetries();
  };

  /** Actions go one at a time, so that they arrive in the order they were made. */
  let actions = Promise.resolve();
  let actionCount = 0;

  /**
   * @param {string} name
   * @param {unknown} value
   * @param {URL} from The address at which the user acted.
   */
  const send = async (name, value, from) => {
    const headers = { "Content-Type": "application/json" };
    const options = { method: "POST", headers, body: JSON.stringify(value), minutes: ACTION_MINUTES };
    try {
      /** @type {ActionAnswer} */
      const { go, error } = await slicewise.request(`/act/${name}${from.search}`, (answer) => answer.json(), options);
      slicewise.setProblem(`action ${name}`, null);
      slicewise.showProblem(error ?? null);
      // Someone who has gone to another page meanwhile is not pulled away from it.
      if (go && from.pathname === location.pathname) {
        if (go !== location.pathname + location.search) history.pushState(null, "", go);
        isArriving = true;
      }
      // A control whose choice was refused goes back to the value that holds.
      if (go || error) document.dispatchEvent(new Event("slicewise:view"));
    } catch (error) {
      const again = () => {
        if (!actionCount) act(name, value, from);
      };
      const { message } = /** @type {Error} */ (error);
      slicewise.setProblem(`action ${name}`, { message, retry: again, closable: true });
    }
    startGeneration();
    refresh();
  };

  /** @type {Scheduler["act"]} */
  const act = (name, value, from) => {
    actionCount += 1;
    actions = actions.then(() => send(name, value, from)).finally(() => (actionCount -= 1));
    return actions;
  };

  /** @param {Part} part */
  const isAtRest = (part) => (part.failure ? !part.failure.isRetried : isCurrent(part) && !part.shown?.pending);

  slicewise.scheduler = {
    viewChanged: retry,
    act,
    isIdle: () => !isLayingOut && !painting && !actionCount && (isCurrent(page) ? allParts() : [page]).every(isAtRest),
  };

  // The first page is fetched while Dash is still starting.
  refresh();
})();
