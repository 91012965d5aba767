// The page's data. A large report holds it compressed.

/** @returns {Promise<PageData>} */
async function unpack() {
  const written = document.getElementById("data")?.textContent ?? "{}";
  if (written.startsWith("{")) return JSON.parse(written);
  const packed = atob(written);
  const bytes = new Uint8Array(packed.length).map((_, at) => packed.charCodeAt(at));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export const data = await unpack();
