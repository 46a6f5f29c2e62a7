// HT16K33 boards at consecutive I2C addresses. A command's top four bits say what it sets.
import { connect } from '../buses/i2c.mjs';
import { oneColour } from '../tiles.mjs';

const [POINTER, OSCILLATOR, DISPLAY, DIMMING] = [0x0, 0x2, 0x8, 0xe];
const RAM_BYTES = 16;

/** The chip's common and row outputs at each LED. @type {Record<string, (x: number, y: number) => number[]>} */
const WIRING = {
  '16x8 backpack': (x, y) => [y, x],
  '8x8 backpack': (x, y) => [y, (x + 7) % 8],
  featherwing: (x, y) => (x < 8 ? [x, y] : [x - 8, y + 8]),
};

function powerOn() {
  // The RAM is undefined at power-on, so a driver that does not clear it shows stripes.
  const ram = new Uint8Array(RAM_BYTES).fill(0x55);
  const set = new Uint8Array(16);
  set[DIMMING] = 15;
  return {
    /** @param {number[]} bytes */
    write([command, ...data]) {
      set[command >> 4] = command & 15;
      if (command >> 4 !== POINTER) return;
      for (const [at, byte] of data.entries()) ram[(command + at) % RAM_BYTES] = byte;
    },
    read: () => [...ram, ...ram].slice(set[POINTER]),
    /** @param {number} common @param {number} row */
    level(common, row) {
      const lit = set[OSCILLATOR] & set[DISPLAY] & (ram[2 * common + (row >> 3)] >> (row & 7)) & 1;
      return (lit * (set[DIMMING] + 1)) / 16;
    },
  };
}

/**
 * @param {import('../chip.mjs').Chip} chip
 * @param {Parameters<typeof oneColour>[0] & Parameters<typeof connect>[1] & {model: string}} keys
 * @returns {import('../bench.mjs').Part}
 */
export default function ht16k33(chip, keys) {
  const boards = keys.tiles.map((_, n) =>
    connect(chip, { ...keys, address: keys.address + n }, powerOn),
  );
  return {
    picture: () =>
      oneColour(keys, (board, x, y) => {
        const [common, row] = WIRING[keys.model](x, y);
        return boards[board].device?.level(common, row) ?? 0;
      }),
    plug: (plugged) => {
      for (const board of boards) board.plug(plugged);
    },
  };
}
