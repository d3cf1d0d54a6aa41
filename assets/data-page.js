// The Data page: the view that saved work goes back to, and a question that must be seen.
(() => {
  const LAST_PAGE = "slicewise-last-page";

  const notePage = () => {
    if (location.pathname !== "/data") sessionStorage.setItem(LAST_PAGE, location.pathname);
  };

  /** Whether the user has asked for files to be opened, and so waits for what comes of it. */
  let isWaiting = false;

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
    showQuestion();
  });
})();
