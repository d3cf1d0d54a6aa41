// Drop zones. Files stream straight to the server; dcc.Upload would hold five copies of each in memory.
(() => {
  const slicewise = window.slicewise;
  const { element, widgets } = slicewise;

  /** The dropped folder that each file lay in, so that two releases stay apart. @type {WeakMap<File, string>} */
  const folders = new WeakMap();

  /**
   * Uses XMLHttpRequest, since fetch does not report an upload's progress.
   * @param {File} file
   * @param {string} batch
   * @param {(bytes: number) => void} showProgress
   * @returns {Promise<void>}
   */
  const sendFile = (file, batch, showProgress) =>
    new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      const place = new URLSearchParams({ batch, name: file.name, folder: folders.get(file) ?? "" });
      request.open("PUT", `/upload?${place}`);
      request.upload.onprogress = (event) => showProgress(event.loaded);
      request.onload = () => (request.status === 204 ? resolve() : reject(new Error(request.responseText)));
      request.onerror = () => reject(new Error(`${file.name}: the upload failed. Try again.`));
      request.send(file);
    });

  /**
   * Sends the files one after another, and gives the name of their batch.
   * @param {File[]} files
   * @param {UploadLimit} limit
   * @param {HTMLProgressElement} bar
   */
  const sendBatch = async (files, limit, bar) => {
    const tooLarge = files.find((file) => file.size > limit.bytes);
    if (tooLarge) throw new Error(tooLarge.name + limit.message);
    const batch = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const total = files.reduce((sum, file) => sum + file.size, 0) || 1;
    let sent = 0;
    for (const file of files) {
      await sendFile(file, batch, (bytes) => (bar.value = (sent + bytes) / total));
      sent += file.size;
    }
    return batch;
  };

  /**
   * Of a dropped folder, the two files that a release is read from.
   * @param {FileSystemDirectoryEntry} folder
   * @returns {Promise<File[]>}
   */
  const releaseFiles = (folder) =>
    Promise.all(
      ["release.json", "counts.csv"].map(
        (name) =>
          new Promise((resolve, reject) => {
            const refuse = () =>
              reject(new Error(`${folder.name}: it has no ${name}, so it is not a whole release. Drop its files.`));
            /** @param {File} file */
            const take = (file) => {
              folders.set(file, folder.name);
              resolve(file);
            };
            folder.getFile(name, {}, (entry) => /** @type {FileSystemFileEntry} */ (entry).file(take, refuse), refuse);
          }),
      ),
    );

  /**
   * A drop's items can be asked for only while its event lasts, so nothing is awaited before that.
   * @param {DataTransfer | null} transfer
   */
  const droppedFiles = async (transfer) => {
    const found = [...(transfer?.items ?? [])].map((item) => {
      const entry = item.webkitGetAsEntry();
      const file = item.getAsFile();
      return entry?.isDirectory ? releaseFiles(/** @type {FileSystemDirectoryEntry} */ (entry)) : file ? [file] : [];
    });
    return (await Promise.all(found)).flat();
  };

  widgets.upload = (node, { role, label, hint, action, several, limit }) => {
    const input = element("input", {
      type: "file",
      name: `upload-${role}`,
      multiple: several,
    });
    const bar = element("progress", { hidden: true, "aria-label": "Upload" });
    const zone = element(
      "label",
      { class: "zone" },
      element("b", {}, label),
      element("span", {}, hint),
      element("span", { class: "invite" }, "Drop here, or click to choose"),
      input,
      bar,
    );

    /** @param {File[]} files */
    const upload = async (files) => {
      if (!files.length) return;
      zone.setAttribute("aria-busy", "true");
      bar.hidden = false;
      try {
        const batch = await sendBatch(files, limit, bar);
        // With no value the bar shows that the server is reading.
        bar.removeAttribute("value");
        await slicewise.view.act(action, { role, batch });
      } catch (error) {
        slicewise.showProblem(error instanceof Error ? error.message : String(error));
      }
      zone.removeAttribute("aria-busy");
      bar.hidden = true;
      // Otherwise choosing the same file again, once mended, would be no change.
      input.value = "";
    };

    input.addEventListener("change", () => upload([...(input.files ?? [])]));
    zone.addEventListener("dragover", () => zone.classList.add("over"));
    zone.addEventListener("dragleave", () => zone.classList.remove("over"));
    zone.addEventListener("drop", (event) => {
      zone.classList.remove("over");
      droppedFiles(event.dataTransfer).then(upload, (error) => slicewise.showProblem(error.message));
    });
    node.replaceChildren(zone);
  };

  /**
   * A file that misses its zone would otherwise replace the app in this tab.
   * @param {DragEvent} event
   */
  const keepThePage = (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  addEventListener("dragover", keepThePage);
  addEventListener("drop", keepThePage);
})();
