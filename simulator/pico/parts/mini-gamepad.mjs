// Adafruit's Mini Gamepad: an ATtiny816 with the seesaw firmware. A write names a register.
import { connect } from '../buses/i2c.mjs';
import { DIRECTIONS, lean, note } from '../directions.mjs';

/** Each button's pin on the ATtiny. X serves as the console's extra button. @type {Record<string, number>} */
const PINS = { select: 0, b: 1, y: 2, a: 5, x: 6, extra: 6, start: 16 };
const [HARDWARE_ID, RESET] = [0x0001, 0x007f];
const [AS_INPUTS, LEVELS, WATCH, CHANGES, PULL, NO_PULL] = [3, 4, 8, 10, 11, 12].map(
  (n) => 0x100 + n,
);
const [STICK_X, STICK_Y] = [14, 15].map((channel) => 0x0907 + channel);
const ATTINY816 = 0x86;
const MIDDLE = 511.5; // The readings fall to the right and rise downwards.

/** @param {number} value @param {number} size */
const bigEndian = (value, size) =>
  Array.from({ length: size }, (_, at) => (value >> (8 * (size - 1 - at))) & 255);

/** @param {Set<string>} held */
function powerOn(held) {
  let [register, sampled, pulledUp, watched, changes] = [0, 0, 0, 0, 0];
  // A pin without its pull-up floats. Here it reads low, like a button that is stuck.
  const levels = () =>
    [...held].reduce((high, name) => (name in PINS ? high & ~(1 << PINS[name]) : high), pulledUp);
  let seen = levels();
  return {
    noticeChanges() {
      changes |= (levels() ^ seen) & watched;
      seen = levels();
    },
    /** The pins and the stick are sampled now, and only handed over by the read. @param {number[]} bytes */
    write([module, name, ...data]) {
      register = (module << 8) | name;
      const mask = data.reduce((value, byte) => (value << 8) | byte, 0);
      if (register === RESET) pulledUp = watched = changes = 0;
      else if (register === AS_INPUTS || register === NO_PULL) pulledUp &= ~mask;
      else if (register === PULL) pulledUp |= mask;
      else if (register === WATCH) watched |= mask;
      else if (register === LEVELS) sampled = levels();
      else if (register === STICK_X) sampled = Math.round(MIDDLE * (1 - lean(held).x));
      else if (register === STICK_Y) sampled = Math.round(MIDDLE * (1 + lean(held).y));
      seen = levels();
    },
    read() {
      if (register === HARDWARE_ID) return [ATTINY816];
      if (register === STICK_X || register === STICK_Y) return bigEndian(sampled, 2);
      if (register !== LEVELS && register !== CHANGES) return [];
      const answer = bigEndian(register === LEVELS ? sampled : changes, 4);
      changes = 0; // Reading either register clears them.
      return answer;
    },
  };
}

/**
 * @param {import('../chip.mjs').Chip} chip
 * @param {Parameters<typeof connect>[1]} keys
 * @returns {import('../bench.mjs').Part}
 */
export default function miniGamepad(chip, keys) {
  const held = new Set();
  const socket = connect(chip, keys, () => powerOn(held));
  return {
    buttons: [...DIRECTIONS, ...Object.keys(PINS)],
    hold: (button, down) => {
      note(held, button, down);
      socket.device?.noticeChanges();
    },
    plug: socket.plug,
  };
}
