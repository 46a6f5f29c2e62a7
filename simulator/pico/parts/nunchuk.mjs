// A Wii Nunchuk: registers behind a pointer. Pointing at the first one takes a new sample.
import { connect } from '../buses/i2c.mjs';
import { DIRECTIONS, lean, note } from '../directions.mjs';

const [START, PLAIN] = [0xf0, 0x55]; // Writing this there turns its encryption off.
const IDENTITY = { at: 0xfa, bytes: [0x00, 0x00, 0xa4, 0x20, 0x00, 0x00] };
const [CENTRE, TRAVEL] = [128, 96];
const LYING_FLAT = [0x80, 0x80, 0xb3];
const SAMPLE_NANOS = 200_000; // Read sooner, it answers with 0xFF.

/** @param {import('../chip.mjs').Chip} chip @param {Set<string>} held */
function powerOn(chip, held) {
  const registers = new Uint8Array(256).fill(255);
  registers.set(IDENTITY.bytes, IDENTITY.at);
  let [pointer, readyAt] = [0, 0];
  return {
    /** @param {number[]} bytes */
    write([at, ...data]) {
      for (const [n, byte] of data.entries()) registers[at + n] = byte;
      pointer = at + data.length;
      if (pointer) return;
      const { x, y } = lean(held);
      const released = Number(!held.has('a')) | (Number(!held.has('b')) << 1); // Z and C
      registers.set([CENTRE + TRAVEL * x, CENTRE - TRAVEL * y, ...LYING_FLAT, released]);
      readyAt = chip.nanos + SAMPLE_NANOS;
    },
    read() {
      const from = pointer;
      pointer += 6;
      return registers[START] === PLAIN && chip.nanos >= readyAt ? [...registers.slice(from)] : [];
    },
  };
}

/**
 * @param {import('../chip.mjs').Chip} chip
 * @param {Parameters<typeof connect>[1]} keys
 * @returns {import('../bench.mjs').Part}
 */
export default function nunchuk(chip, keys) {
  const held = new Set();
  return {
    buttons: [...DIRECTIONS, 'a', 'b'],
    hold: (button, down) => note(held, button, down),
    plug: connect(chip, keys, () => powerOn(chip, held)).plug,
  };
}
