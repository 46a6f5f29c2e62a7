// What the page keeps in the browser, under the site's name.
import { fromHex } from './hex.js';

// Version 1.1 and those before it kept the same keys by the site's folder.
const FOLDER = `dotcade:${new URL('.', import.meta.url).pathname}:`;
const BY_FOLDER = /^(dotcade:\/.*:)saves$/;

/** Anything but whole bytes is cut off, and the firmware then reports the damage. */
const wholeBytes = (/** @type {string} */ hex) => hex.match(/^(?:[0-9a-f]{2})*/)?.[0] ?? '';

export class Saves {
  /** Whether the visitor had muted the page of the saves that have just been taken over. */
  wasMuted = false;
  #prefix = '';
  #askedToKeep = false;

  /** @param {string} name The site's. @param {string[]} games */
  constructor(name, games) {
    this.#prefix = `dotcade@${name}:`;
    if (this.recall('saves') === '') this.#takeOver(games);
    // Two folders had their own saves, and now share a name. Neither may hide the other's.
    else if (this.recall('saves', FOLDER) && this.recall('from') !== FOLDER) this.#prefix = FOLDER;
  }

  read() {
    const stored = this.recall('saves');
    return stored && wholeBytes(stored);
  }

  /** @param {string} hex */
  write(hex) {
    // Otherwise a browser may clear a site's data when space is short, or after a week away.
    if (!this.#askedToKeep) navigator.storage?.persist?.().catch(() => {});
    this.#askedToKeep = true;
    return this.remember('saves', hex);
  }

  /** Null where the browser forbids storage. @param {string} key */
  recall(key, prefix = this.#prefix) {
    try {
      return localStorage.getItem(prefix + key) ?? '';
    } catch {
      return null;
    }
  }

  /** Whether that worked. @param {string} key @param {string} value */
  remember(key, value) {
    try {
      localStorage.setItem(this.#prefix + key, value);
      return true;
    } catch {
      return false;
    }
  }

  /** Copies a folder's keys, which stay for any page that still uses them. @param {string[]} games */
  #takeOver(games) {
    const from = this.recall('saves', FOLDER) ? FOLDER : this.#earlierUpload(games);
    if (!from) return;
    this.wasMuted = Boolean(this.recall('muted', from));
    const copied = ['panel', 'saves'].map((key) => [key, this.recall(key, from) ?? '']);
    if (![['from', from], ...copied].every(([key, value]) => this.remember(key, value)))
      this.#prefix = from;
  }

  /** The last folder by number whose saves name no game that we lack. @param {string[]} games */
  #earlierUpload(games) {
    const couldBeOurs = (/** @type {string} */ folder) => {
      const text = new TextDecoder().decode(
        fromHex(wholeBytes(this.recall('saves', folder) ?? '')),
      );
      const [, ...keys] = text.split(/(?:game|score|options):/);
      return text && keys.every((key) => games.some((game) => key.startsWith(game)));
    };
    return Object.keys(localStorage)
      .flatMap((key) => key.match(BY_FOLDER)?.[1] ?? [])
      .filter(couldBeOurs)
      .sort(new Intl.Collator('en', { numeric: true }).compare)
      .at(-1);
  }
}
