// Native controls that show and change one key of the view, and plain tables.
(() => {
  const { element, widgets } = window.slicewise;
  const view = () => window.slicewise.view;

  const chosen = (spec) => {
    const value = spec.key && view().get(spec.key);
    if (value == null) return spec.value;
    return !spec.options || spec.options.some(([option]) => option === value) ? value : spec.value;
  };

  const choose = (spec, value) => {
    if (spec.action) return view().act(spec.action, [spec.field, value]);
    const cleared = Object.fromEntries((spec.clears ?? []).map((key) => [key, null]));
    return view().set({ ...cleared, [spec.key]: value });
  };

  // `sync` runs whenever the view changes, so Back and clicks elsewhere move the control too.
  const mount = (node, content, sync) => {
    node.replaceChildren(...content);
    node.sync = sync;
    sync();
  };
  const caption = (spec) =>
    element("span", { class: "caption", title: spec.about }, spec.label, spec.hint && element("code", {}, spec.hint));
  const identity = (spec) => spec.key ?? spec.field;

  widgets.select = (node, spec) => {
    const select = element(
      "select",
      { name: identity(spec), onchange: () => choose(spec, select.value) },
      spec.options.map(([value, text]) => element("option", { value }, text)),
    );
    mount(node, [element("label", {}, caption(spec), select)], () => (select.value = chosen(spec)));
  };

  widgets.buttons = (node, spec) => {
    const buttons = spec.options.map(([value, text]) =>
      element("button", { type: "button", name: spec.key, value, onclick: () => choose(spec, value) }, text),
    );
    const group = element("div", { class: "buttons", role: "group", "aria-label": spec.label }, buttons);
    mount(node, [caption(spec), group], () => {
      for (const button of buttons) button.setAttribute("aria-pressed", button.value === chosen(spec));
    });
  };

  widgets.text = (node, spec) => {
    const input = element("input", { type: "text", name: identity(spec), placeholder: spec.example, onchange: () => choose(spec, input.value) });
    mount(node, [element("label", {}, caption(spec), input)], () => (input.value = chosen(spec)));
  };

  // The view follows when the thumb is let go or rests, so that a drag is not a hundred steps of history.
  widgets.slider = (node, spec) => {
    const [min, max, step] = spec.span;
    let resting;
    const commit = ({ target }) => {
      clearTimeout(resting);
      if (target.reportValidity() && target.value) choose(spec, target.value);
    };
    const oninput = (event) => {
      number.value = range.value;
      clearTimeout(resting);
      resting = setTimeout(commit, 250, event);
    };
    const range = element("input", { type: "range", name: `${spec.key}-slider`, "aria-label": spec.label, min, max, step, oninput, onchange: commit });
    const exact = { max: max <= 1 && 1, step: step === 1 ? 1 : "any" };
    const number = element("input", { type: "number", name: spec.key, "aria-label": `${spec.label}, as a number`, min, ...exact, onchange: commit });
    mount(node, [caption(spec), range, number], () => (range.value = number.value = chosen(spec)));
  };

  // Any number of options, in the order that they were picked.
  widgets.several = (node, spec) => {
    const update = (values) => choose(spec, values.length ? values : (spec.nothing ?? []));
    const select = element(
      "select",
      { name: identity(spec), onchange: () => update([...spec.value, select.value]) },
      element("option", { value: "" }, spec.value.length ? "Add another…" : spec.empty),
      spec.options.filter(([value]) => !spec.value.includes(value)).map(([value, text]) => element("option", { value }, text)),
    );
    const chips = spec.value.map((value) =>
      element("button", { type: "button", class: "chip", "aria-label": `Remove ${value}`, onclick: () => update(spec.value.filter((other) => other !== value)) }, `${value} ×`),
    );
    mount(node, [element("label", {}, caption(spec), select), element("div", { class: "chips" }, chips)], () => {});
  };

  widgets.search = (node, spec) => {
    const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
    const list = element("datalist", { id: `${spec.key}-options` });
    const miss = element("span", { class: "miss", role: "status" });
    const accept = (option) => {
      input.value = "";
      choose(spec, option[0]);
    };
    const input = element("input", {
      type: "search",
      name: spec.key,
      list: list.id,
      placeholder: `${spec.noun} name`,
      autocomplete: "off",
      onfocus: () => list.children.length || list.append(...spec.options.map(([, value]) => element("option", { value }))),
      oninput: (event) => {
        miss.textContent = "";
        // Typing "Downtown" must not jump away before " West" is typed; picking from the list does.
        const picked = !event.inputType || event.inputType === "insertReplacementText";
        const option = spec.options.find(([, text]) => text === input.value);
        if (picked && option) accept(option);
      },
      onkeydown: (event) => {
        const typed = fold(input.value);
        if (event.key !== "Enter" || !typed) return;
        const tests = [
          ([label, text]) => fold(label) === typed || fold(text) === typed || fold(text).startsWith(`${typed} (`),
          ([, text]) => fold(text).startsWith(typed),
          ([, text]) => fold(text).includes(typed),
        ];
        const option = tests.map((test) => spec.options.find(test)).find(Boolean);
        if (option) accept(option);
        else miss.textContent = `No such ${spec.noun}`;
      },
    });
    mount(node, [element("label", {}, caption(spec), input), miss, list], () => {});
  };

  widgets.table = (node, spec) => {
    const content = (cell) => {
      if (typeof cell === "string") return cell;
      const onclick = ({ target }) => {
        if (cell.act) return void view().act(...cell.act, target);
        view().set(cell.set, cell.path);
        if (cell.set.region) window.slicewise.reveal();
      };
      return element("button", { type: "button", class: "link", onclick }, cell.text);
    };
    const row = (tag) => (cells) =>
      element("tr", {}, cells.map((cell, at) => element(tag, { class: at < spec.words && "words" }, content(cell))));
    const body = element("tbody", {}, spec.rows.map(row("td")));
    const sortBy = (at, heading) => {
      const sign = heading.getAttribute("aria-sort") === "descending" ? 1 : -1;
      const value = (cells) => parseFloat(cells[at].replace("−", "-").replace(/[^\d.e -]/g, "")) || 0;
      for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      body.replaceChildren(...[...spec.rows].sort((a, b) => sign * (value(a) - value(b))).map(row("td")));
    };
    const head = row("th")(spec.header);
    [...head.children].forEach((heading, at) => {
      if (at < spec.words || spec.rows.length <= 15 || !spec.rows.some((cells) => /\d/.test(cells[at]))) return;
      heading.replaceChildren(element("button", { type: "button", class: "link", title: "Sort", onclick: () => sortBy(at, heading) }, spec.header[at]));
    });
    const table = element("table", {}, element("thead", {}, head), body);
    node.replaceChildren(element("div", { class: spec.rows.length > 15 ? "scroll" : "scroll short", tabindex: 0, role: "group", "aria-label": spec.label }, table));
  };

  document.addEventListener("slicewise:view", () => {
    for (const node of document.querySelectorAll("[data-widget]")) node.sync?.();
  });
})();
