// Changing the question on Counts by Find and by the maps. app/core/question_keys.py tells how the URL writes its lists.
(() => {
  const slicewise = window.slicewise;

  const EVERY = "*";
  const SHORTEST_RUN = 4;
  const ITEM = /((?:\\.|[^\\,~])+)(?:~((?:\\.|[^\\,~])+))?/gs;

  /** @param {string} label */
  const escaped = (label) => label.replace(/[\\,~*]/g, "\\$&");

  /** The list that the URL has now, which the screen may not show yet. Empty for all. @param {string} key */
  const writtenIn = (key) => (slicewise.view.get(key) === EVERY ? "" : (slicewise.view.get(key) ?? ""));

  /**
   * @param {string} written
   * @param {string[]} labels
   */
  const positionsIn = (written, labels) => {
    const position = new Map(labels.map((label, at) => [label, at]));
    /** @type {Set<number>} */
    const found = new Set();
    for (const [, first, last = first] of written.matchAll(ITEM)) {
      const [from, to] = [first, last].map((label) => position.get(label.replace(/\\(.)/gs, "$1")) ?? NaN);
      for (let at = Math.min(from, to); at <= Math.max(from, to); at++) found.add(at);
    }
    return found;
  };

  /**
   * @param {Set<number>} positions
   * @param {string[]} labels
   */
  const writtenList = (positions, labels) => {
    /** @type {string[][]} */
    const runs = [];
    for (const at of [...positions].sort((a, b) => a - b)) {
      if (!positions.has(at - 1)) runs.push([]);
      runs[runs.length - 1].push(escaped(labels[at]));
    }
    return runs.flatMap((run) => (run.length >= SHORTEST_RUN ? `${run[0]}~${run.at(-1)}` : run)).join();
  };

  document.addEventListener("slicewise:found", (event) => {
    const { key, value } = /** @type {CustomEvent<{ key: string, value: string }>} */ (event).detail;
    const items = [...writtenIn(key).matchAll(ITEM)].map(([item]) => item);
    slicewise.view.set({ [key]: [...new Set([...items, escaped(value)])].join() });
  });

  // A click adds a region or takes it away again, and a drag adds all that it covers.
  document.addEventListener("slicewise:pick", (event) => {
    const { regions, labels, drag } =
      /** @type {CustomEvent<{ regions: number[], labels: string[], drag: boolean }>} */ (event).detail;
    const picked = positionsIn(writtenIn("regions"), labels);
    for (const region of regions) if (drag || !picked.delete(region)) picked.add(region);
    slicewise.view.set({ regions: writtenList(picked, labels) });
  });

  /** See `_correction` in app/pages/counts_question.py. It is no step in the history. */
  const correctAddress = () => {
    const correction = document.querySelector("[data-correction]")?.getAttribute("data-correction");
    if (!correction || location.pathname !== "/counts") return;
    /** @type {Record<"written" | "meant", Record<string, string | null>>} */
    const { written, meant } = JSON.parse(correction);
    if (Object.entries(written).every(([key, value]) => (slicewise.view.get(key) ?? "") === value)) {
      slicewise.view.replace(meant);
    }
  };
  document.addEventListener("slicewise:content", correctAddress);
})();
