// plotly.js takes longer to start than all else together, so the app loads it only for its first chart.
(() => {
  const slicewise = window.slicewise;
  const src = document.currentScript?.dataset.plotly;

  /** @type {Promise<unknown> | null} */
  let loading = null;

  slicewise.loadPlotly = () =>
    (loading ??= new Promise((resolve, reject) => {
      const onerror = () => {
        loading = null;
        reject(new Error(`${src} did not load`));
      };
      document.head.append(slicewise.element("script", { src, onload: resolve, onerror }));
    }));
})();
