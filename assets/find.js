// The Find box. It forgives the ways in which people write a name, and suggests the few that fit best.
(() => {
  const slicewise = window.slicewise;
  const { element, widgets } = slicewise;

  const MOST_SUGGESTIONS = 8;
  const MOST_TO_BROWSE = 300;
  /** Letters that have no accent to take off, and signs that stand for nothing or for a word. */
  const PLAINER = new Map(
    Object.entries({ ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ʻ: "", ʼ: "", "&": " and " }),
  );
  const UNPLAIN = new RegExp(`[${[...PLAINER.keys()].join("")}'‘’\`\\p{M}]`, "gu");
  const ABBREVIATIONS = new Map(
    Object.entries({
      ...{ mount: "mt", saint: "st", sainte: "ste", fort: "ft", point: "pt", heights: "hts", park: "pk" },
      ...{ street: "st", avenue: "ave", road: "rd", square: "sq", township: "twp" },
      ...{ north: "n", south: "s", east: "e", west: "w", centre: "ctr", center: "ctr" },
    }),
  );
  /** What a place is, which its name may leave out. "Co" is not among them, since it is also Colorado. */
  const KINDS = ["county", "parish", "borough", "city", "town", "township", "municipality", "district", "of"];

  /**
   * A text with no case, accents, punctuation or spaces: as it is written, and with its words abbreviated.
   * @param {string} text
   */
  const spellings = (text) => {
    const plain = text.normalize("NFKD").toLowerCase();
    const words = plain.replace(UNPLAIN, (sign) => PLAINER.get(sign) ?? "").match(/[\p{L}\p{N}]+/gu) ?? [];
    const shortWords = words.map((word) => ABBREVIATIONS.get(word) ?? word);
    return { words, shortWords, written: words.join(""), short: shortWords.join("") };
  };

  /**
   * `also` is another text that it is found by, such as its state's name in full.
   * @typedef {{ value: string, text: string, also: string, written: string, short: string, shortWords: string[] }} Entry
   */

  /**
   * @param {[value: string, text: string, also?: string][]} options
   * @returns {Entry[]}
   */
  const indexed = (options) =>
    options.map(([value, text, also = ""]) => {
      const { written, short, shortWords } = spellings(text);
      return { value, text, also: also && spellings(also).written, written, short, shortWords };
    });

  /**
   * The entries that fit, best first, and the one that is meant if there is no doubt.
   * @param {Entry[]} entries
   * @param {string} typed
   */
  const searchAsTyped = (entries, typed) => {
    const { words, shortWords, written, short } = spellings(typed);
    /** @type {Entry[][]} */
    const [identical, same, reordered, starting, holding] = [[], [], [], [], []];
    /** @param {Entry} entry */
    const isSame = ({ text, value, short: whole }) =>
      whole === short || (whole.startsWith(short) && spellings(text.replace(` (${value})`, "")).short === short);
    const sorted = [...shortWords].sort().join();
    /** @param {Entry} entry */
    const isReordered = ({ text, value, shortWords: own }) =>
      shortWords.every((word) => own.includes(word)) &&
      spellings(text.replace(` (${value})`, ""))
        .shortWords.sort()
        .join() === sorted;
    /** @param {Entry} entry */
    const hasEveryWord = (entry) =>
      words.every(
        (word, at) =>
          entry.written.includes(word) || entry.shortWords.includes(shortWords[at]) || entry.also.includes(word),
      );
    for (const entry of entries) {
      if (entry.value === typed || entry.text === typed) identical.push(entry);
      else if (!written) continue;
      else if (isSame(entry)) same.push(entry);
      else if (words.length > 1 && isReordered(entry)) reordered.push(entry);
      else if (entry.written.startsWith(written)) starting.push(entry);
      else if (hasEveryWord(entry)) holding.push(entry);
    }
    const fits = identical.concat(same, reordered, starting, holding);
    const best = [identical, same, reordered, fits].find((group) => group.length);
    return { fits, meant: best?.every(({ value }) => value === best[0].value) ? best[0] : null };
  };

  /**
   * "Los Angeles County" finds "Los Angeles", unless a name fits with every word.
   * @param {Entry[]} entries
   * @param {string} typed
   * @param {string} noun
   */
  const search = (entries, typed, noun) => {
    const found = searchAsTyped(entries, typed);
    if (found.fits.length) return found;
    const kinds = [...KINDS, ...spellings(noun).words];
    const { words } = spellings(typed);
    const named = words.filter((word) => !kinds.includes(word));
    return named.length && named.length < words.length ? searchAsTyped(entries, named.join(" ")) : found;
  };

  /**
   * The app's names are fetched from `data-source` when they are first needed. The report holds its own.
   * @param {HTMLElement} node
   * @param {SearchData} control
   * @returns {() => Promise<Entry[]>}
   */
  const entriesOf = (node, control) => {
    /** @type {{ source?: string, entries: Promise<Entry[]> } | null} */
    let held = null;
    return () => {
      const { source } = node.dataset;
      if (!held || held.source !== source) {
        const options = source
          ? slicewise.request(source, (answer) => answer.json())
          : Promise.resolve(control.options);
        held = { source, entries: options.then(indexed) };
        held.entries.catch(() => (held = null));
      }
      return held.entries;
    };
  };

  widgets.search = (node, control) => {
    const { key, label, noun } = control;
    const entries = entriesOf(node, control);
    // Such a box adds to a list, by the event "slicewise:found". While empty, it offers its options to browse.
    const picksSeveral = node.closest("[data-several]") !== null;
    const most = picksSeveral ? MOST_TO_BROWSE : MOST_SUGGESTIONS;
    const list = element("ul", { id: `${key}-options`, role: "listbox", "aria-label": "Suggestions", hidden: "" });
    const status = element("p", { class: "miss", role: "status" });
    const input = element("input", {
      type: "search",
      name: key,
      role: "combobox",
      "aria-controls": list.id,
      "aria-autocomplete": "list",
      "aria-expanded": "false",
      placeholder: picksSeveral ? "Find and add…" : `${noun} name`,
      autocomplete: "off",
      spellcheck: "false",
    });
    /** @type {Entry[]} */
    let suggested = [];
    let active = -1;

    /** @param {number} place -1 for none. */
    const highlight = (place) => {
      active = place;
      [...list.children].forEach((item, at) => item.setAttribute("aria-selected", String(at === place)));
      if (place < 0) input.removeAttribute("aria-activedescendant");
      else input.setAttribute("aria-activedescendant", list.children[place].id);
      list.children[place]?.scrollIntoView({ block: "nearest" });
    };

    /**
     * @param {Entry[]} fits
     * @param {string} words
     */
    const suggest = (fits, words) => {
      suggested = fits.slice(0, most);
      const items = suggested.map((entry, at) =>
        element("li", { id: `${list.id}-${at}`, role: "option", onclick: () => accept(entry) }, entry.text),
      );
      list.replaceChildren(...items);
      list.hidden = !items.length;
      input.setAttribute("aria-expanded", String(!list.hidden));
      status.textContent = words;
      highlight(-1);
    };
    const close = () => suggest([], "");

    /** @param {Entry} entry */
    const accept = ({ value }) => {
      input.value = "";
      close();
      // A phone's keyboard would cover the result.
      if (matchMedia("(pointer: coarse)").matches) input.blur();
      if (picksSeveral) {
        document.dispatchEvent(new CustomEvent("slicewise:found", { detail: { key, value } }));
      } else {
        slicewise.view.set({ [key]: value });
        slicewise.reveal(true);
      }
    };

    /** @param {boolean} isEntered Typing "Downtown" must not jump away before " West" is typed, but Enter does. */
    const look = async (isEntered) => {
      const typed = input.value.trim();
      if (!typed && (isEntered || !picksSeveral)) return close();
      input.setAttribute("aria-busy", "true");
      try {
        const all = await entries();
        if (typed !== input.value.trim()) return undefined;
        const { fits, meant } = typed ? search(all, typed, noun) : { fits: all, meant: null };
        if (meant && isEntered) return accept(meant);
        if (document.activeElement !== input) return undefined;
        if (!fits.length) return suggest([], `No such ${noun}`);
        const advice = fits.length > most ? "Pick one, or type more." : "Pick one.";
        return suggest(fits, fits.length > 1 ? `${fits.length.toLocaleString("en")} names fit. ${advice}` : "");
      } catch (error) {
        return suggest([], /** @type {Error} */ (error).message);
      } finally {
        input.removeAttribute("aria-busy");
      }
    };

    input.addEventListener("focus", () => {
      entries();
      look(false);
    });
    for (const kind of ["input", "click"]) input.addEventListener(kind, () => look(false));
    input.addEventListener("blur", close);
    input.addEventListener("keydown", (event) => {
      if (event.isComposing) return;
      if (event.key === "Escape") close();
      else if (event.key === "Enter" && active >= 0) accept(suggested[active]);
      else if (event.key === "Enter") look(true);
      else if (suggested.length && (event.key === "ArrowDown" || event.key === "ArrowUp")) {
        event.preventDefault();
        highlight(
          event.key === "ArrowDown" ? (active + 1) % suggested.length : (active > 0 ? active : suggested.length) - 1,
        );
      }
    });
    // Pressing on a suggestion must not take the focus, which would close the list before the click.
    const popup = element("div", { class: "suggestions" }, status, list);
    popup.addEventListener("mousedown", (event) => event.preventDefault());
    node.replaceChildren(element("label", {}, element("span", { class: "caption" }, label), input), popup);
  };
})();
