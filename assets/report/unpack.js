// Reads the data that visualizer/report/single_file.py packed into a saved page.
/** @param {string} id */
window.slicewise.unpack = (id) => {
  const bytes = Uint8Array.from(atob(document.getElementById(id)?.textContent ?? ""), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
};
