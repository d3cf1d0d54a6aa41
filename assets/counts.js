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

  // From and To never cross: the one that is moved past the other takes it along.
  document.addEventListener(
    "change",
    (event) => {
      const ends = /** @type {HTMLSelectElement[]} */ ([
        ...document.querySelectorAll(".question select:is([name=from], [name=to])"),
      ]);
      const moved = ends.find((end) => end === event.target);
      if (!moved || ends[0].selectedIndex <= ends[1].selectedIndex) return;
      event.stopPropagation();
      slicewise.view.set({ from: moved.value, to: moved.value });
    },
    { capture: true },
  );

  // A switch of the view clears the picks on its axis, since the same label would mean something else there.
  const SWITCHES = [
    { key: "view", picks: ["types"], nouns: "record types" },
    { key: "grain", picks: ["from", "to"], nouns: "periods" },
    { key: "level", picks: ["regions"], nouns: "regions" },
  ];
  let before = new URL(location.href);
  let cleared = "";

  const sayCleared = () => {
    const remark = document.getElementById("cleared-picks");
    if (remark && remark.textContent !== cleared) remark.textContent = cleared;
  };
  document.addEventListener("slicewise:content", sayCleared);

  // Back and Forward bring a whole question with them.
  addEventListener("popstate", () => ([before, cleared] = [new URL(location.href), ""]), { capture: true });

  document.addEventListener("slicewise:view", () => {
    const [was, now] = [before, new URL(location.href)];
    before = now;
    /** @param {string} key */
    const changed = (key) => was.searchParams.get(key) !== now.searchParams.get(key);
    /** @param {string} key */
    const pickChanged = (key) => (was.searchParams.get(key) ?? "").replace(/^\*$/, "") !== writtenIn(key);
    const moved = SWITCHES.filter(({ picks }) => picks.some(pickChanged));
    const lost = moved.find(({ key, picks }) => changed(key) && !picks.some(writtenIn));
    if (lost) cleared = `This view has other ${lost.nouns}, so those that you picked were cleared.`;
    else if (moved.length || SWITCHES.some(({ key }) => changed(key))) cleared = "";
    sayCleared();

    // A region that is chosen on another page replaces those of an earlier question.
    const region = now.searchParams.get("region");
    if (region && changed("region") && now.pathname !== "/counts" && now.searchParams.has("types")) {
      slicewise.view.replace({ regions: escaped(region) });
    }
  });

  // Leaving a field for the Save button changes the question, and the button still holds the old one. So it waits.
  let savingAt = "";
  document.addEventListener(
    "click",
    (event) => {
      if (!(event.target instanceof Element) || !event.target.closest("#save-question[data-outdated] button")) return;
      event.stopPropagation();
      savingAt = location.href;
    },
    { capture: true },
  );
  document.addEventListener("slicewise:content", () => {
    const panel = document.querySelector("#save-question:not([data-outdated])");
    if (!panel || !savingAt) return;
    const asked = savingAt === location.href;
    savingAt = "";
    if (asked) panel.querySelector("button")?.click();
  });

  /** See `chips` in app/pages/counts_question.py. It is no step in the history. */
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
