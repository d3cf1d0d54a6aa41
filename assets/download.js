// Handing a file to the browser. It is fetched or made first, so that a slow one shows that it is coming and a failure
// stays on this page.
(() => {
  const slicewise = window.slicewise;
  const DOWNLOAD_MINUTES = 15;

  /**
   * What the server calls a download. A name with letters beyond ASCII comes encoded, after a plainer one.
   * @param {Response} response
   */
  const fileName = (response) => {
    const header = response.headers.get("Content-Disposition") ?? "";
    const encoded = header.match(/filename\*=UTF-8''([^;]+)/)?.[1];
    return encoded ? decodeURIComponent(encoded) : (header.match(/filename="?([^";]+)/)?.[1] ?? "");
  };

  /** @param {Response} answer */
  const read = async (answer) => ({ name: fileName(answer), content: await answer.blob() });

  slicewise.download = {
    fetched: (url) => slicewise.request(url, read, { minutes: DOWNLOAD_MINUTES }),

    async save(control, subject, make) {
      if (control.hasAttribute("aria-busy")) return;
      control.setAttribute("aria-busy", "true");
      try {
        const file = await make();
        const href = URL.createObjectURL(file.content);
        slicewise.element("a", { href, download: file.name }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
        slicewise.setProblem(`download ${subject}`, null);
      } catch (error) {
        const { message } = /** @type {Error} */ (error);
        const retry = () => slicewise.download.save(control, subject, make);
        slicewise.setProblem(`download ${subject}`, { message, retry, closable: true });
      }
      control.removeAttribute("aria-busy");
    },
  };
})();
