// Buttons that copy the text of the element that they name.
(() => {
  const SHOWN_MS = 2000;

  document.addEventListener("click", async (event) => {
    const button = event.target instanceof HTMLElement ? event.target : null;
    const source = button?.dataset.copy ? document.getElementById(button.dataset.copy) : null;
    if (!button || !source) return;
    try {
      await navigator.clipboard.writeText(source.textContent ?? "");
      button.dataset.outcome = "Copied";
    } catch {
      // Browsers keep the clipboard from a page that another machine serves without https.
      getSelection()?.selectAllChildren(source);
      button.dataset.outcome = "Selected: press Ctrl+C";
    }
    setTimeout(() => delete button.dataset.outcome, SHOWN_MS);
  });
})();
