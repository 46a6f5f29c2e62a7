// The page's elements, and its messages to the visitor.

const [SHORTEST_MS, MS_A_LETTER] = [2500, 60];

export const element = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id @param {() => void} action */
export const onClick = (id, action) => element(id).addEventListener('click', action);

let timer = 0;

/** It goes when there has been time to read it, unless it `stays`. @param {string} text */
export function say(text, stays = false) {
  clearTimeout(timer);
  element('status').textContent = text;
  if (text && !stays) timer = setTimeout(say, SHORTEST_MS + MS_A_LETTER * text.length, '');
}

/** Whether the browser allowed it. @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
