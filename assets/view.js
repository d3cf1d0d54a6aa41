// The URL is the app's only state. When a key changes, the panels that name it are asked for again.
(() => {
  const slicewise = window.slicewise;
  const query = () => Object.fromEntries(new URLSearchParams(location.search));
  const send = (id, data) => window.dash_clientside.set_props(id, { data });

  // The serial number makes Dash see a repeated request as a change.
  let serial = 0;
  slicewise.request = () => ({ path: location.pathname, query: query(), serial: ++serial });
  let shown = slicewise.request();
  let focus = null;
  let pagePath = null;

  const LOST = "Slicewise does not answer. Check that it is still running, then reload the page.";

  // A widget's data comes by a plain request. A round through Dash's renderer would double the time of a click.
  const askWidget = async (panel) => {
    const body = panel.querySelector("[data-widget]");
    body.asking?.abort();
    const { signal } = (body.asking = new AbortController());
    body.setAttribute("aria-busy", "true");
    const dimming = setTimeout(() => body.classList.add("slow"), 250);
    const spec = await fetch(`/widget/${panel.id}${location.search}`, { signal })
      .then((response) => response.json())
      .catch(() => ({ error: LOST }));
    clearTimeout(dimming);
    if (signal.aborted) return;
    body.classList.remove("slow");
    slicewise.draw(body, spec);
    body.removeAttribute("aria-busy");
  };

  const ask = (panel) => (panel.dataset.kind === "widget" ? askWidget(panel) : send({ panel: panel.id, part: "ask" }, slicewise.request()));

  const follow = () => {
    const [before, now] = [shown, (shown = slicewise.request())];
    slicewise.showProblem(null);
    document.querySelector(".once")?.setAttribute("hidden", "");
    if (now.path !== before.path || document.querySelector("main")?.dataset.path !== now.path) return send("route", now);
    for (const panel of document.querySelectorAll(".panel")) {
      if (panel.dataset.keys.split(" ").some((key) => before.query[key] !== now.query[key])) ask(panel);
    }
    return document.dispatchEvent(new Event("slicewise:view"));
  };

  const address = (changes, path) => {
    const entries = Object.entries({ ...query(), ...changes }).filter(([, value]) => value != null && value !== "");
    return (path ?? location.pathname) + (entries.length ? `?${new URLSearchParams(entries)}` : "");
  };

  slicewise.view = {
    get: (key) => query()[key],
    set(changes, path) {
      const target = address(changes, path);
      if (target === location.pathname + location.search) return;
      history.pushState(null, "", target);
      follow();
    },
  };

  const refresh = (key) => {
    for (const panel of document.querySelectorAll(".panel")) if (!key || panel.dataset.keys.split(" ").includes(key)) ask(panel);
  };

  slicewise.showProblem = (message) => {
    document.querySelector(".toast")?.remove();
    if (!message) return;
    const close = slicewise.element("button", { type: "button", class: "link", onclick: () => toast.remove() }, "Close");
    const toast = slicewise.element("div", { class: "toast problem", role: "alert" }, slicewise.element("p", {}, message), close);
    document.body.append(toast);
  };

  // Actions change the workspace. They go one at a time, so that they arrive in the order they were made.
  let actions = Promise.resolve();
  slicewise.view.act = (name, value, button) => {
    button?.setAttribute("aria-busy", "true");
    document.body.acting = (document.body.acting ?? 0) + 1;
    return (actions = actions.then(async () => {
      const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(value) };
      const { go, error } = await fetch(`/act/${name}${location.search}`, request)
        .then((response) => response.json())
        .catch(() => ({ error: LOST }));
      button?.removeAttribute("aria-busy");
      slicewise.showProblem(error);
      if (go) {
        history.pushState(null, "", go);
        pagePath = "";
        send("route", (shown = slicewise.request()));
      } else {
        refresh("@changes");
      }
      document.body.acting -= 1;
    }));
  };

  addEventListener("popstate", follow);

  // Links carry the view, also when they are copied or opened in a new tab.
  const aim = (event) => {
    const link = event.target.closest?.("a[data-go], a[data-download]");
    if (link) link.href = address(JSON.parse(link.dataset.go ?? "{}"), link.pathname);
    return link;
  };
  // A file that takes seconds to make shows that it is coming, and a failure stays on this page.
  const save = async (link) => {
    link.setAttribute("aria-busy", "true");
    try {
      const response = await fetch(link.href).catch(() => Promise.reject(new Error(LOST)));
      if (!response.ok) throw new Error(await response.text());
      const href = URL.createObjectURL(await response.blob());
      slicewise.element("a", { href, download: link.pathname.split("/").pop() }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      slicewise.showProblem(error.message);
    }
    link.removeAttribute("aria-busy");
  };
  document.addEventListener("pointerdown", aim);
  document.addEventListener("click", (event) => {
    const link = aim(event);
    const actor = event.target.closest("[data-act]:not([aria-busy])");
    const setter = event.target.closest("[data-set]");
    if (link?.dataset.go && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      slicewise.view.set(JSON.parse(link.dataset.go), link.pathname);
    } else if (link?.dataset.download === "slow") {
      event.preventDefault();
      if (!link.hasAttribute("aria-busy")) save(link);
    } else if (actor) {
      slicewise.view.act(...JSON.parse(actor.dataset.act), actor);
    } else if (setter) {
      slicewise.view.set(JSON.parse(setter.dataset.set));
    }
    for (const open of document.querySelectorAll(".popover[open]")) if (!open.contains(event.target)) open.open = false;
  });

  // A panel that is drawn again has new controls, so the keyboard's place is found again by name.
  document.addEventListener("focusin", ({ target }) => {
    focus = target.name ? { name: target.name, value: target.matches("button, [type=checkbox]") ? target.value : null } : null;
  });
  const restoreFocus = () => {
    if (!focus || document.activeElement !== document.body) return;
    const same = [...document.getElementsByName(focus.name)].find((node) => focus.value == null || node.value === focus.value);
    same?.focus({ preventScroll: true });
  };
  document.addEventListener("pointerdown", () => (focus = null));

  document.addEventListener("slicewise:content", () => {
    restoreFocus();
    const main = document.querySelector("main");
    if (!main || main.dataset.path === pagePath) return;
    document.title = `${main.dataset.title} · Slicewise`;
    if (pagePath != null) {
      scrollTo(0, 0);
      main.focus({ preventScroll: true });
    }
    pagePath = main.dataset.path;
  });

  slicewise.panels = { ask, refresh, reload: () => send("route", slicewise.request()) };
})();
