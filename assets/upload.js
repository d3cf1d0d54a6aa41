// Drop zones. Files stream straight to the server; dcc.Upload would hold five copies of each in memory.
(() => {
  const slicewise = window.slicewise;
  const { element, widgets } = slicewise;

  const send = (file, batch, progress) =>
    new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open("PUT", `/upload?${new URLSearchParams({ batch, name: file.name })}`);
      request.upload.onprogress = (event) => progress(event.loaded);
      request.onload = () => (request.status === 204 ? resolve() : reject(new Error(request.responseText)));
      request.onerror = () => reject(new Error(`${file.name}: the upload failed. Drop files, not a folder, and try again.`));
      request.send(file);
    });

  widgets.upload = (node, spec) => {
    const bar = element("progress", { hidden: true, "aria-label": "Upload" });
    const upload = async (files) => {
      if (!files.length) return;
      const batch = crypto.getRandomValues(new Uint32Array(3)).join("-");
      const total = files.reduce((sum, file) => sum + file.size, 0) || 1;
      zone.setAttribute("aria-busy", "true");
      bar.hidden = false;
      try {
        const large = files.find((file) => file.size > spec.limit.bytes);
        if (large) throw new Error(large.name + spec.limit.message);
        let sent = 0;
        for (const file of files) {
          await send(file, batch, (loaded) => (bar.value = (sent + loaded) / total));
          sent += file.size;
        }
        // With no value the bar shows that the server is reading.
        bar.removeAttribute("value");
        await slicewise.view.act(spec.action, { role: spec.role, batch });
      } catch (error) {
        slicewise.showProblem(error.message);
      }
      zone.removeAttribute("aria-busy");
      bar.hidden = true;
      // Otherwise choosing the same file again, once mended, would be no change.
      input.value = "";
    };
    const input = element("input", { type: "file", name: `upload-${spec.role}`, multiple: spec.several, onchange: () => upload([...input.files]) });
    const zone = element(
      "label",
      {
        class: "zone",
        ondragover: () => zone.classList.add("over"),
        ondragleave: () => zone.classList.remove("over"),
        ondrop: (event) => {
          zone.classList.remove("over");
          upload([...event.dataTransfer.files]);
        },
      },
      element("b", {}, spec.label),
      element("span", {}, spec.hint),
      element("span", { class: "invite" }, "Drop here, or click to choose"),
      input,
      bar,
    );
    node.replaceChildren(zone);
  };

  // A file that misses its zone would replace the app in this tab.
  for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
})();
