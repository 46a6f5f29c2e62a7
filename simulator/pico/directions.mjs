// What the models of sticks share.

export const DIRECTIONS = ['up', 'down', 'left', 'right'];

/** How far a stick leans to the right and down, each from -1 to 1. @param {Set<string>} held */
export function lean(held) {
  const [up, down, left, right] = DIRECTIONS.map((direction) => Number(held.has(direction)));
  return { x: right - left, y: down - up };
}

/** @param {Set<string>} held @param {string} button @param {boolean} down */
export const note = (held, button, down) => void (down ? held.add(button) : held.delete(button));
