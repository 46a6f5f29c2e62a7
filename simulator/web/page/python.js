// Starts MicroPython, with the console's files on its path.

/**
 * @typedef {object} Panel
 * @property {string[]} builds The names of those that have it.
 * @property {string} title
 * @property {number} width
 * @property {number} height
 * @property {number} ledColour 0 unless the LEDs have one colour.
 * @property {number[]} levels What each of the 256 drive levels looks like.
 */

/**
 * @typedef {object} Site
 * @property {string} name
 * @property {Panel[]} panels
 * @property {string[]} games
 * @property {string[]} ownGames Those too that it leaves out, whose saves it keeps.
 * @property {[string[], string, string]} lineup The profile's [console] section.
 * @property {string[]} added The names of the games that are not built in.
 * @property {Record<string, string>} files
 */

/**
 * @typedef {object} State
 * @property {string} screen
 * @property {string} error The whole of what the panel shows a few words of.
 * @property {string} game
 * @property {boolean} pausable
 * @property {number} claimed A bit for each button that an action game is taking as it is held.
 * @property {boolean} twoPads
 * @property {boolean} sound
 */

const HEAP_BYTES = 4 << 20;
// Made between collections. The default of 16 KB halves the speed of a search that keeps megabytes.
const GARBAGE_BYTES = 1 << 20;

/** @returns {Promise<Site>} */
async function fetchSite() {
  const link = /** @type {HTMLLinkElement} */ (document.getElementById('bundle'));
  const response = await fetch(link.href);
  if (!response.ok) throw new Error(`console.bin: ${response.status}`);
  return new Response(response.body?.pipeThrough(new DecompressionStream('deflate'))).json();
}

export async function startPython() {
  const [site, python] = await Promise.all([
    fetchSite(),
    import(new URL('micropython.js', import.meta.url).href).then(({ loadMicroPython }) =>
      loadMicroPython({ heapsize: HEAP_BYTES, stdout: console.log }),
    ),
  ]);
  const folders = Object.keys(site.files).map((path) => `/lib/${path}`.replace(/\/[^/]*$/, ''));
  for (const folder of new Set(folders)) python.FS.mkdirTree(folder);
  for (const [path, text] of Object.entries(site.files)) {
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    python.FS.writeFile(`/lib/${path}`, bytes);
  }
  python.runPython('import sys; sys.path.insert(0, "/lib")'); // Each miss costs an exception.
  python.runPython(`import gc; gc.threshold(${GARBAGE_BYTES})`);
  return { site, python };
}
