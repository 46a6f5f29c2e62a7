// What the page keeps in the browser. Each folder of a host has its own, as each board has.

const PREFIX = `dotcade:${new URL('.', import.meta.url).pathname}:`;

/** Null where the browser forbids storage. @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(PREFIX + key) ?? '';
  } catch {
    return null;
  }
}

/** Whether that worked. @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}

export const saves = {
  /** Anything but whole bytes is cut off, and the firmware then reports the damage. */
  read: () => recall('saves')?.match(/^(?:[0-9a-f]{2})*/)?.[0] ?? null,
  write: (/** @type {string} */ hex) => remember('saves', hex),
};
