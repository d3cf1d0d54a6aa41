// Native controls that show and change one key of the view, or one field of a form.
(() => {
  const slicewise = window.slicewise;
  const { element, widgets } = slicewise;

  const SLIDER_REST_MS = 250;

  /**
   * How each control shows its value again, so that Back and clicks elsewhere move it too.
   * @type {WeakMap<Element, () => void>}
   */
  const followers = new WeakMap();

  document.addEventListener("slicewise:view", () => {
    for (const node of document.querySelectorAll("[data-widget]")) followers.get(node)?.();
  });

  /**
   * Shows the control's value now, and whenever the view changes.
   * @param {HTMLElement} node
   * @param {SelectData | TextData | SliderData} control
   * @param {(value: string) => void} show
   */
  const followView = (node, control, show) => {
    const follow = () => show(currentValue(control));
    followers.set(node, follow);
    follow();
  };

  /** @param {SelectData | TextData | SliderData} control */
  const currentValue = (control) => {
    const value = control.action ? null : slicewise.view.get(control.key);
    if (value == null) return control.value;
    const allowed = !("options" in control) || control.options.some(([option]) => option === value);
    return allowed ? value : control.value;
  };

  /**
   * @param {ControlData} control
   * @param {string | string[]} value
   * @param {Record<string, string>} [keeps] Values for the keys that the view does not have yet.
   */
  const choose = (control, value, keeps = {}) => {
    if (control.action) {
      slicewise.view.act(control.action, [control.key, value]);
    } else {
      const cleared = Object.fromEntries((control.clears ?? []).map((key) => [key, null]));
      const kept = Object.fromEntries(Object.entries(keeps).filter(([key]) => !slicewise.view.get(key)));
      slicewise.view.set({ ...kept, ...cleared, [control.key]: String(value) });
    }
  };

  /** @param {ControlData} control */
  const caption = ({ label, about }) => element("span", { class: "caption", title: about }, label);

  /**
   * @param {ControlData} control
   * @param {HTMLElement} input
   */
  const labelled = (control, input) => element("label", {}, caption(control), input);

  /** @param {SelectData["options"]} options */
  const optionElements = (options) => options.map(([value, text]) => element("option", { value }, text));

  widgets.select = (node, control) => {
    const select = element("select", { name: control.key }, optionElements(control.options));
    select.addEventListener("change", () => choose(control, select.value, JSON.parse(node.dataset.keeps ?? "{}")));
    node.replaceChildren(labelled(control, select));
    followView(node, control, (value) => (select.value = value));
  };

  widgets.buttons = (node, control) => {
    const buttons = control.options.map(([value, text]) =>
      element("button", { type: "button", name: control.key, value, onclick: () => choose(control, value) }, text),
    );
    const group = element("div", { class: "buttons", role: "group", "aria-label": control.label }, buttons);
    // The group is one stop for the Tab key, and the arrows choose within it, as among radio buttons.
    group.addEventListener("keydown", (event) => {
      const step = event.altKey || event.metaKey ? 0 : { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      const next = step && buttons[buttons.findIndex((button) => button === event.target) + step];
      if (!next) return;
      event.preventDefault();
      next.focus();
      next.click();
    });
    node.replaceChildren(caption(control), group);
    followView(node, control, (value) => {
      const stop = buttons.find((button) => button.value === value) ?? buttons[0];
      for (const button of buttons) {
        button.setAttribute("aria-pressed", String(button.value === value));
        button.tabIndex = button === stop ? 0 : -1;
      }
    });
  };

  widgets.text = (node, control) => {
    const input = element("input", { type: "text", name: control.key, placeholder: control.example });
    input.addEventListener("change", () => choose(control, input.value));
    node.replaceChildren(labelled(control, input));
    followView(node, control, (value) => (input.value = value));
  };

  widgets.slider = (node, control) => {
    const { key, label } = control;
    const [min, max, step] = control.span;
    const range = element("input", { type: "range", name: `${key}-slider`, "aria-label": label, min, max, step });
    // A typed number may lie between the steps and beyond the slider's end, but a share stays within 1.
    const number = element("input", {
      type: "number",
      name: key,
      "aria-label": `${label}, as a number`,
      min,
      max: max <= 1 ? 1 : null,
      step,
    });

    // The view follows when the thumb is let go or rests, so that a drag is not a hundred steps of history.
    let restTimer = 0;
    /** @param {HTMLInputElement} input */
    const commit = (input) => {
      clearTimeout(restTimer);
      const { rangeUnderflow, rangeOverflow, stepMismatch, badInput } = input.validity;
      if (rangeUnderflow || rangeOverflow || badInput || (stepMismatch && step === 1)) input.reportValidity();
      else if (input.value) choose(control, input.value);
      else input.value = currentValue(control);
    };
    range.addEventListener("input", () => {
      number.value = range.value;
      clearTimeout(restTimer);
      restTimer = setTimeout(() => commit(range), SLIDER_REST_MS);
    });
    for (const input of [range, number]) input.addEventListener("change", () => commit(input));

    node.replaceChildren(caption(control), range, number);
    followView(node, control, (value) => {
      clearTimeout(restTimer);
      range.value = number.value = value;
    });
  };

  widgets.several = (node, control) => {
    const picked = control.value;
    /** @param {string[]} values */
    const update = (values) => choose(control, values);
    const select = element(
      "select",
      { name: control.key },
      element("option", { value: "" }, picked.length ? "Add another…" : control.empty),
      optionElements(control.options.filter(([value]) => !picked.includes(value))),
    );
    select.addEventListener("change", () => update([...picked, select.value]));
    const chips = picked.map((value) => {
      const chip = element("button", { type: "button", class: "chip", "aria-label": `Remove ${value}` }, `${value} ×`);
      chip.addEventListener("click", () => update(picked.filter((other) => other !== value)));
      return chip;
    });
    node.replaceChildren(labelled(control, select), element("div", { class: "chips" }, chips));
  };
})();
