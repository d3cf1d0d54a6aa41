// Putting the server's answers on the screen. Dash renders components, and a widget's script draws its data.
(() => {
  const slicewise = window.slicewise;

  /**
   * Dash renders in its own time.
   * @param {string} id
   * @returns {Promise<HTMLElement>}
   */
  const rendered = (id) =>
    new Promise((resolve) => {
      const look = () => {
        const node = document.getElementById(id);
        if (node) resolve(node);
        else document.addEventListener("slicewise:content", look, { once: true });
      };
      document.addEventListener("slicewise:content", look, { once: true });
    });

  const dashIsReady = rendered("page");
  let layoutCount = 0;
  /** The layout and the components that are on screen, as JSON, so that the same ones are not rendered twice. */
  let shownLayout = "";
  /** @type {WeakMap<HTMLElement, string>} */
  const shownComponents = new WeakMap();

  slicewise.render = {
    async read(response) {
      const text = await response.text();
      // Dash would load plotly.js for a graph by itself, but could not try again after a failure.
      if (text.includes('"type":"Graph"')) await slicewise.loadPlotly();
      const answer = JSON.parse(text);
      // A map's shapes are on their way while the page is laid out. The map itself tells of a failure.
      for (const placed of answer.panels ?? []) {
        const shapes = placed.answer?.content?.figure?.shapes;
        if (shapes) slicewise.map.scenes.load(shapes).catch(() => {});
      }
      return answer;
    },

    async layout(children) {
      const text = JSON.stringify(children);
      if (text === shownLayout) return;
      await dashIsReady;
      // Under a new id React builds every element anew, so nothing that a script drew on the last page is left over.
      const id = `layout-${++layoutCount}`;
      const done = rendered(id);
      window.dash_clientside.set_props("page", {
        children: [{ namespace: "dash_html_components", type: "Div", props: { id, children } }],
      });
      await done;
      shownLayout = text;
      document.title = `${document.querySelector("main")?.dataset.title} · Slicewise`;
    },

    async panel(name, content) {
      const body = document.getElementById(`${name}-body`);
      if (!body) return;
      // A round through Dash's renderer would double the time of a click on the map.
      if (body.dataset.widget) {
        await slicewise.draw(body, /** @type {WidgetSpec} */ (content));
        return;
      }
      const text = JSON.stringify(content);
      if (text === shownComponents.get(body)) return;
      shownComponents.set(body, text);
      window.dash_clientside.set_props(body.id, { children: content });
    },

    remark(text) {
      const remark = document.querySelector(".once");
      if (!remark || remark.textContent === text) return;
      remark.textContent = text;
      remark.toggleAttribute("hidden", !text);
    },

    arrival() {
      scrollTo(0, 0);
      document.querySelector("main")?.focus({ preventScroll: true });
    },
  };
})();
