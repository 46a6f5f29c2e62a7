// What a gamepad has down, whether or not the browser knows its layout.

/** By their numbers in the standard layout, where 9 is Start. Most other pads agree on these. */
const BUTTONS = { 0: 'a', 1: 'b', 2: 'extra', 9: 'pause' };
const STANDARD_PAD = { 12: 'up', 13: 'down', 14: 'left', 15: 'right' };
export const AXES = [
  ['left', 'right'],
  ['up', 'down'],
];
const [PUSHED, LET_GO] = [0.6, 0.4]; // The gap keeps a stick that trembles from pressing again.
// Windows and macOS give a hat as this axis: eight steps from -1 to 1, clockwise from up.
const HAT_AXIS = 9;
const HAT = ['up', 'up right', 'right', 'down right', 'down', 'down left', 'left', 'up left'];

/** By pad and axis, those that have rested in the middle, as no trigger does. */
const centred = new Set();

/** @param {Gamepad} gamepad @param {string[]} before What this gave last time. */
export function heldOn({ axes, buttons, mapping, index }, before) {
  const standard = mapping === 'standard';
  const held = Object.entries({ ...BUTTONS, ...(standard && STANDARD_PAD) })
    .filter(([number]) => buttons[Number(number)]?.pressed)
    .map(([, name]) => name);
  const hasHat = !standard && axes.length === HAT_AXIS + 1;
  const step = (axes[HAT_AXIS] + 1) * 3.5;
  if (hasHat && Math.abs(step - Math.round(step)) < 0.1)
    held.push(...(HAT[Math.round(step)]?.split(' ') ?? []));
  // Linux gives a hat as the last two axes.
  for (const first of standard || hasHat || axes.length < 5 ? [0] : [0, axes.length - 2]) {
    AXES.forEach((names, across) => {
      const [axis, lean] = [`${index} ${first + across}`, axes[first + across] ?? 0];
      const name = names[Number(lean > 0)];
      if (!first || Math.abs(lean) < LET_GO) centred.add(axis);
      if (centred.has(axis) && Math.abs(lean) >= (before.includes(name) ? LET_GO : PUSHED))
        held.push(name);
    });
  }
  return held;
}
