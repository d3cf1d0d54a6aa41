// A panel or a page that is drawn again has new elements, so the keyboard's place is found again among them.
(() => {
  const FOCUSABLE = "a[href], button, input, select, summary, [tabindex]";

  /** What tells a control from its neighbours, and stays the same when it is drawn again. @param {Element} node */
  const identityOf = (node) => {
    const { name, value } = /** @type {HTMLInputElement} */ (node);
    if (name) return `${name}=${node.matches("button, [type=checkbox], [type=radio]") ? value : ""}`;
    return `${node.tagName} ${node.id || node.getAttribute("aria-label") || node.textContent}`;
  };

  /** @type {(scope: ParentNode, identity: string) => HTMLElement[]} */
  const alike = (scope, identity) =>
    /** @type {HTMLElement[]} */ ([...scope.querySelectorAll(FOCUSABLE)]).filter((own) => identityOf(own) === identity);

  /** `twin` counts the controls before it that look the same. @type {{ panel?: string, identity: string, twin: number } | null} */
  let place = null;

  document.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    const [panel, identity] = [target.closest(".panel"), target.matches("main") ? "" : identityOf(target)];
    // A panel holds the focus only in place of a control, which may yet come back.
    if (target === panel && place?.panel === panel.id) return;
    place = identity ? { panel: panel?.id, identity, twin: alike(panel ?? document, identity).indexOf(target) } : null;
  });
  document.addEventListener("pointerdown", () => (place = null));

  document.addEventListener("slicewise:content", () => {
    if (!place) return;
    const panel = place.panel ? document.getElementById(place.panel) : null;
    if (document.activeElement !== document.body && document.activeElement !== panel) return;
    const found = alike(panel ?? document, place.identity);
    const same = found[place.twin] ?? found[0];
    // Never another control in its stead: a second Enter would then do something that the user did not choose.
    if (!same) panel?.setAttribute("tabindex", "-1");
    (same ?? panel)?.focus({ preventScroll: true });
  });
})();
