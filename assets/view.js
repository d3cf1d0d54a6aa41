// The URL is the view. Links, buttons and widgets change it here, and the scheduler brings the page up to date.
(() => {
  const slicewise = window.slicewise;
  const { scheduler } = slicewise;
  const query = () => Object.fromEntries(new URLSearchParams(location.search));

  /**
   * @param {ViewChanges} changes
   * @param {string | null} [path]
   */
  const address = (changes, path) => {
    const kept = new URLSearchParams();
    for (const [key, value] of Object.entries({ ...query(), ...changes })) {
      if (String(value ?? "")) kept.set(key, String(value));
    }
    return (path ?? location.pathname) + (String(kept) ? `?${kept}` : "");
  };

  const follow = () => {
    // Both of these spoke of the view that has just been left.
    slicewise.showProblem(null);
    slicewise.render.remark("");
    scheduler.viewChanged();
    document.dispatchEvent(new Event("slicewise:view"));
  };
  addEventListener("popstate", follow);

  /**
   * While the page for another period length or level is on its way, the old page's months and regions are no choice.
   * @param {ViewChanges} changes
   */
  const withoutOldMembers = (changes) => {
    const oldPage = document.querySelector("#page[data-outdated] main");
    /** @type {{key: string, value: string, members: string[]}[]} */
    const switches = JSON.parse(oldPage?.getAttribute("data-switches") ?? "[]");
    const moved = switches.filter(({ key, value }) => (query()[key] ?? "") !== value);
    const old = moved.flatMap(({ members }) => members);
    return Object.fromEntries(Object.entries(changes).filter(([key, value]) => !value || !old.includes(key)));
  };

  slicewise.view = {
    get: (key) => query()[key],
    set(changes, path) {
      const target = address(withoutOldMembers(changes), path);
      // The same click again is no step in the history, but it tries again what failed, and resets the controls.
      if (target !== location.pathname + location.search) history.pushState(null, "", target);
      follow();
    },
    replace(changes) {
      history.replaceState(null, "", address(changes));
      scheduler.viewChanged();
      document.dispatchEvent(new Event("slicewise:view"));
    },
    async act(name, value, button) {
      button?.setAttribute("aria-busy", "true");
      await scheduler.act(name, value, new URL(location.href));
      button?.removeAttribute("aria-busy");
    },
  };

  /**
   * @param {Event} event
   * @param {string} selector
   * @returns {HTMLElement | null}
   */
  const closest = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

  /**
   * Links carry the view, also when they are copied or opened in a new tab.
   * @param {Event} event
   */
  const aimLink = (event) => {
    const link = closest(event, "a[data-go], a[data-download]");
    if (!(link instanceof HTMLAnchorElement)) return null;
    link.href = address(JSON.parse(link.dataset.go ?? "{}"), link.pathname);
    return link;
  };
  document.addEventListener("pointerdown", aimLink);

  /** @param {HTMLAnchorElement} link */
  const saveLink = (link) => {
    const { href, pathname } = link;
    slicewise.download.save(link, pathname, () => slicewise.download.fetched(href));
  };

  document.addEventListener("click", (event) => {
    const link = aimLink(event);
    const actor = closest(event, "[data-act]:not([aria-busy])");
    const changes = closest(event, "[data-set]")?.dataset.set;
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      if (link.dataset.go) slicewise.view.set(JSON.parse(link.dataset.go), link.pathname);
      else saveLink(link);
    } else if (actor?.dataset.act) {
      const [name, value] = JSON.parse(actor.dataset.act);
      slicewise.view.act(name, value, actor);
    } else if (changes) {
      slicewise.view.set(JSON.parse(changes));
    }
    const clicked = closest(event, ".popover");
    for (const popover of document.querySelectorAll(".popover[open]")) {
      if (popover !== clicked) popover.removeAttribute("open");
    }
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    for (const popover of document.querySelectorAll(".popover[open]")) {
      if (popover.contains(document.activeElement)) popover.querySelector("summary")?.focus();
      popover.removeAttribute("open");
    }
  });
})();
