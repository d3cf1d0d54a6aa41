// Requests to the server, and the message at the foot of the window that says what went wrong with them.
(() => {
  const slicewise = window.slicewise;
  const { element } = slicewise;

  const NO_ANSWER = "Slicewise does not answer. Check that it is still running, then try again.";
  const FAULT = "Slicewise could not do this. The terminal has the details.";

  /** @returns {never} */
  const noAnswer = () => {
    throw new Error(NO_ANSWER);
  };

  slicewise.inTime = (work, minutes) =>
    new Promise((resolve, reject) => {
      const waited = minutes === 1 ? "a minute" : `${minutes} minutes`;
      const message = `Slicewise has not answered for ${waited}. It may be busy or stuck: see its terminal, then try again.`;
      const timer = setTimeout(() => reject(new Error(message)), minutes * 60_000);
      work.then(resolve, reject).finally(() => clearTimeout(timer));
    });

  slicewise.request = (url, read, { minutes = 1, signal, ...options } = {}) => {
    // A browser has only a few connections to a server, so a request that is given up must let go of its own.
    const controller = new AbortController();
    signal?.addEventListener("abort", () => controller.abort());
    const answer = slicewise.inTime(fetched(url, read, { ...options, signal: controller.signal }), minutes);
    answer.catch(() => controller.abort());
    return answer;
  };

  /** @type {Slicewise["request"]} */
  const fetched = async (url, read, options) => {
    const response = await fetch(url, options).catch(noAnswer);
    if (response.ok) return read(response).catch(noAnswer);
    const isWorded = response.headers.get("Content-Type")?.startsWith("text/plain");
    throw new Error(isWorded ? await response.text().catch(noAnswer) : FAULT);
  };

  /** By what each is about. @type {Map<string, Problem>} */
  const problems = new Map();

  /**
   * @param {string} text
   * @param {() => void} onclick
   */
  const button = (text, onclick) => element("button", { type: "button", class: "link", onclick }, text);

  const words = element("p");
  const retry = button("Try again", () => {
    for (const problem of [...problems.values()]) problem.retry?.();
  });
  const dismiss = () => {
    for (const [subject, problem] of problems) if (problem.closable) problems.delete(subject);
    show();
  };
  const close = button("Close", dismiss);
  document.addEventListener("keydown", (event) => event.key === "Escape" && dismiss());
  const toast = element("div", { class: "toast problem", role: "alert" }, words, retry, close);

  const show = () => {
    const all = [...problems.values()];
    const text = [...new Set(all.map((problem) => problem.message))].join(" ");
    // A screen reader would say the same words again each time that they were set.
    if (words.textContent !== text) words.textContent = text;
    retry.hidden = !all.some((problem) => problem.retry);
    close.hidden = !all.some((problem) => problem.closable);
    if (!all.length) toast.remove();
    else if (!toast.isConnected) document.body.append(toast);
  };

  slicewise.setProblem = (subject, problem) => {
    if (problem) problems.set(subject, problem);
    else if (!problems.delete(subject)) return;
    show();
  };

  slicewise.showProblem = (message) => slicewise.setProblem("input", message ? { message, closable: true } : null);
})();
