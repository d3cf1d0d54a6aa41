// A map's legend. It is HTML, so that it wraps, prints and can be read aloud.
(() => {
  const map = (window.slicewise.map ??= /** @type {MapParts} */ ({}));
  const { element } = window.slicewise;

  /** @param {MapScale} scale */
  const colourBar = ({ title, colours, low, high, ticks }) =>
    element(
      "div",
      { class: "scale" },
      title && element("p", {}, title),
      element("div", { class: "scale-colours", style: `background: linear-gradient(to right, ${colours.join()})` }),
      element(
        "div",
        { class: "scale-ticks" },
        ticks.map(([value, text]) =>
          element("span", { style: `left: ${((value - low) / (high - low)) * 100}%` }, text),
        ),
      ),
    );

  map.legend = ({ scale, values, blank }, scene) => {
    const keys = scale.stepped ? scale.ticks.map(([value, text]) => [scale.colours[value], text]) : [];
    if (values.some((value, region) => value === null && scene.places[region])) keys.push(blank);
    const swatches = keys.map(([colour, text]) =>
      element("span", { class: "key", style: `--colour: ${colour}` }, text),
    );
    return [...(scale.stepped ? [] : [colourBar(scale)]), element("div", { class: "keys" }, swatches)];
  };
})();
