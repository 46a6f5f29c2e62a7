// The address names the game and the panel, so that it is a link to what is on the page.

/**
 * The choice that the address names, in any case. A wrong name adds a line to `complaints`.
 * @template Choice
 * @param {string} key @param {Map<string, Choice>} choices By name. @param {string[]} complaints
 */
export function chosenInAddress(key, choices, complaints) {
  const wanted = new URLSearchParams(location.search.toLowerCase()).get(key)?.trim();
  const found = [...choices].find(([name]) => name.toLowerCase() === wanted);
  if (wanted && !found) {
    const names = [...choices.keys()].join(', ');
    complaints.push(`There is no ${key} named “${wanted.slice(0, 40)}”. There are: ${names}.`);
  }
  return found?.[1];
}

/** @param {Record<string, string>} values An empty one is left out. */
export function putInAddress(values) {
  const url = new URL(location.href);
  for (const key of [...url.searchParams.keys()])
    if (key.toLowerCase() in values) url.searchParams.delete(key);
  for (const [key, value] of Object.entries(values)) if (value) url.searchParams.set(key, value);
  if (url.href !== location.href) history.replaceState(null, '', url);
}
