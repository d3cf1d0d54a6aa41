// The Data page: the view that saved work goes back to, the keyboard's place, and a question that must be seen.
(() => {
  const LAST_PAGE = "slicewise-last-page";

  const notePage = () => {
    if (location.pathname !== "/data") sessionStorage.setItem(LAST_PAGE, location.pathname);
  };

  /** The control that has the focus, and the place to go on from if it is taken away. */
  /** @type {{ control: HTMLElement, panel: string, zone: string } | null} */
  let focus = null;
  /** Whether the user has asked for files to be opened, and so waits for what comes of it. */
  let isWaiting = false;

  document.addEventListener("focusin", ({ target }) => {
    const control = /** @type {HTMLElement} */ (target);
    const panel = control.closest("main[data-path='/data'] .panel")?.id;
    const zone = control.closest(".zones > div")?.querySelector("input")?.name.split("-").at(-1) ?? "";
    focus = panel ? { control, panel, zone } : null;
  });
  document.addEventListener("pointerdown", () => (focus = null));

  const keepFocus = () => {
    if (!focus || focus.control.isConnected || document.activeElement !== document.body) return;
    const panel = document.getElementById(focus.panel);
    const next = focus.zone ? panel?.querySelector(`input[name$="-${focus.zone}"]`) : panel;
    if (!(next instanceof HTMLElement)) return;
    if (next === panel) next.tabIndex = -1;
    next.focus({ preventScroll: true });
  };

  const showQuestion = () => {
    const question = document.querySelector(".open-question");
    if (!isWaiting || !(question instanceof HTMLElement)) return;
    isWaiting = false;
    question.scrollIntoView({ block: "nearest" });
    question.tabIndex = -1;
    question.focus({ preventScroll: true });
  };

  /** @param {Event} event */
  const noteRequest = ({ target }) => {
    const element = /** @type {Element} */ (target);
    isWaiting = Boolean(element.closest(".open-bar > .button, .zone"));
    const save = element.closest(".save-work a");
    if (save instanceof HTMLAnchorElement) save.pathname = `/download/work${sessionStorage.getItem(LAST_PAGE) ?? "/"}`;
  };
  for (const name of ["click", "drop"]) document.addEventListener(name, noteRequest, true);

  document.addEventListener("slicewise:content", () => {
    notePage();
    // After the controls that can be found again by name have had their turn.
    requestAnimationFrame(() => {
      keepFocus();
      showQuestion();
    });
  });
})();
