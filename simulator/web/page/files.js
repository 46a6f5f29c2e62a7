// The Files dialog, and files that are dropped on the page. simulator/web/files.py does the work.
import { copy, element, onClick, say } from './dom.js';
import { fromHex, toHex } from './hex.js';

const LARGEST_KB = 100;

const dialog = /** @type {HTMLDialogElement} */ (element('files'));
const picker = /** @type {HTMLInputElement} */ (element('file'));
const moves = /** @type {HTMLTextAreaElement} */ (element('moves'));
const titles = /** @type {HTMLSelectElement} */ (element('titles'));

/** @param {string} name @param {string} hex */
function download(name, hex) {
  const href = URL.createObjectURL(new Blob([fromHex(hex)]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  dialog.close();
}

/** @param {any} machine */
export function wireFiles(machine) {
  /** Asks which game, if there are several. @param {Uint8Array} bytes
   * @param {(hex: string, number: number) => void} take */
  function choose(bytes, take) {
    const hex = toHex(bytes);
    /** @type {string[]} */
    const games = JSON.parse(machine.files().titles(hex));
    if (!games.length) return take(hex, 1);
    element('show-files').click();
    titles.replaceChildren(...games.map((title) => new Option(title)));
    element('choice').hidden = false;
    element('open-chosen').onclick = () => {
      dialog.close();
      take(hex, titles.selectedIndex + 1);
    };
    titles.focus();
  }

  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    for (const one of document.querySelectorAll('dialog')) one.close();
    if (file.size > 1000 * LARGEST_KB)
      return say(`${file.name} is too large: this page opens files of up to ${LARGEST_KB} KB.`);
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) return say(`${file.name} cannot be read.`);
    choose(new Uint8Array(bytes), (hex, number) => machine.files().open(file.name, hex, number));
  }

  onClick('show-files', () => {
    /** @type {{game: string, suffixes: string[], moves: string}} */
    const offer = JSON.parse(machine.files().offer());
    const buttons = offer.suffixes.map((suffix) =>
      Object.assign(document.createElement('button'), {
        type: 'button',
        textContent: `Download ${suffix}`,
        onclick: () => download(offer.game + suffix, machine.files().game(suffix)),
      }),
    );
    element('formats').replaceChildren(...buttons);
    element('no-game').hidden = Boolean(buttons.length);
    element('copy').hidden = !buttons.length;
    element('choice').hidden = true;
    moves.value = offer.moves;
  });
  onClick('copy', async () => {
    moves.select(); // Where the browser refuses, they are ready for its own Copy.
    if (!(await copy(moves.value))) return;
    dialog.close();
    say('Copied the moves.');
  });
  onClick('paste', () => {
    dialog.close();
    const bytes = new TextEncoder().encode(moves.value);
    choose(bytes, (hex, number) => machine.files().paste(hex, number));
  });
  onClick('download', () => download('saves.bin', machine.files().saves()));
  onClick('open', () => picker.click());
  picker.addEventListener('change', () => {
    open(picker.files?.[0]);
    picker.value = '';
  });
  for (const type of /** @type {const} */ (['dragover', 'dragleave', 'drop'])) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle('dropping', type === 'dragover');
      if (type === 'drop') open(event.dataTransfer?.files[0]);
    });
  }
}
