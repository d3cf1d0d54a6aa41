// Panels that are asked for without a change of view: late ones, those with work under way, and after a file changes.
(() => {
  const slicewise = window.slicewise;
  const painted = () => [...document.querySelectorAll(".map .plot")].every((plot) => plot.querySelector(".choroplethlocation"));

  // Late panels wait until the map has been painted, or has clearly failed to be.
  let waited = 0;
  setInterval(() => {
    const late = [...document.querySelectorAll(".panel[data-late]")].filter((panel) => !panel.asked);
    waited = late.length ? waited + 1 : 0;
    if (!late.length || (!painted() && waited < 30)) return;
    for (const panel of late) {
      panel.asked = true;
      slicewise.panels.ask(panel);
    }
  }, 150);

  // A panel whose work is under way is asked again. The server stops work that nobody asks for.
  const poll = () => {
    for (const panel of document.querySelectorAll(".panel:has([data-poll])")) {
      if (!panel.querySelector(".panel-body:is([data-dash-is-loading], [aria-busy])")) slicewise.panels.ask(panel);
    }
  };

  // With --watch, the page follows files that are saved again.
  const followFiles = async () => {
    const seen = document.querySelector("[data-revision]");
    if (!seen || document.querySelector("[data-dash-is-loading]")) return;
    const revision = await fetch("/revision").then((response) => response.text(), () => null);
    if (!revision || revision === seen.dataset.revision) return;
    // A page that had nothing to show, such as Compare with one run, may have now.
    if (document.querySelector("main .panel:not(#news)")) slicewise.panels.refresh();
    else slicewise.panels.reload();
  };

  // Each round starts from a message, since a browser slows chained timers in a hidden tab to one a minute.
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = async () => {
    poll();
    await followFiles();
    setTimeout(() => port2.postMessage(null), 400);
  };
  port2.postMessage(null);
})();
