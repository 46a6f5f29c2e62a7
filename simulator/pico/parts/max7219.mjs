// A chain of MAX7219 modules. Each chip shifts 16 bits through, and acts on them when CS rises.
import { listen } from '../buses/spi.mjs';
import { oneColour } from '../tiles.mjs';

const [FIRST_DIGIT, DECODE, INTENSITY, SCAN_LIMIT, AWAKE, TEST] = [1, 9, 10, 11, 12, 15];
// Segments A to G for 0-9, -, E, H, L, P and a blank.
const CODE_B = [126, 48, 109, 121, 51, 91, 95, 112, 127, 123, 1, 79, 55, 14, 103, 0];

/**
 * @param {import('../chip.mjs').Chip} chip
 * @param {Parameters<typeof oneColour>[0] & {clock_pin: string, data_pin: string, cs_pin: string}} keys
 * @returns {import('../bench.mjs').Part}
 */
export default function max7219(chip, keys) {
  const shifted = new Uint16Array(keys.tiles.length);
  // The digits are undefined at power-on, so a driver that does not clear them shows stripes.
  const registers = keys.tiles.map(() => new Uint8Array(16).fill(0x55, FIRST_DIGIT, DECODE));
  listen(chip, keys, (bit) => {
    for (let module = 0, carry = bit; module < shifted.length; module++) {
      [shifted[module], carry] = [(shifted[module] << 1) | carry, shifted[module] >> 15];
    }
  });
  chip.watch(keys.cs_pin, (high) => {
    if (!high) return;
    for (const [module, word] of shifted.entries()) registers[module][(word >> 8) & 15] = word;
  });

  /** On an FC-16 module a digit is a row, with its top bit on the left. @type {Parameters<typeof oneColour>[1]} */
  function level(module, x, y) {
    const held = registers[module];
    if (held[TEST] & 1) return 1;
    if (!(held[AWAKE] & 1) || y > (held[SCAN_LIMIT] & 7)) return 0;
    const digit = held[FIRST_DIGIT + y];
    const row = (held[DECODE] >> y) & 1 ? (digit & 128) | CODE_B[digit & 15] : digit;
    return (((row >> (7 - x)) & 1) * (2 * (held[INTENSITY] & 15) + 1)) / 31;
  }

  return { picture: () => oneColour(keys, level) };
}
