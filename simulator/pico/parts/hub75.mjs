// A HUB75 panel. Its pins change millions of times a second, so they are watched only on demand.
import { pixelOf, sizeOf } from '../tiles.mjs';

const LONGEST_SCAN_MS = 100;

/**
 * @param {import('../chip.mjs').Chip} chip
 * @param {import('../tiles.mjs').Tiled & {colour_order: string, rgb_pins: string[],
 *   address_pins: string[], clock_pin: string, latch_pin: string, output_enable_pin: string}} keys
 * @returns {import('../bench.mjs').Part}
 */
export default function hub75(chip, keys) {
  const { width, height, tiles } = keys;
  const [tileWidth] = sizeOf(tiles[0]);
  const chained = tiles.length * tileWidth;
  const addresses = 1 << keys.address_pins.length;
  const read = (/** @type {string[]} */ pins) =>
    pins.reduce((bits, pin, at) => bits | (Number(chip.isHigh(pin)) << at), 0);

  /** For each address, the times that it was lit during one scan and what was latched then. */
  function watchScan() {
    /** @type {{nanos: number, columns: number[]}[][]} */
    const flashes = Array.from({ length: addresses }, () => []);
    /** @type {number[]} */
    let shifted = [];
    let latched = shifted;
    let [address, litAt, changes] = [-1, NaN, 0];
    // The first two addresses may have been joined half-way, and are left out.
    const done = () => changes > addresses + 2;
    const stops = [
      chip.watch(keys.clock_pin, (high) => high && shifted.push(read(keys.rgb_pins))),
      chip.watch(keys.latch_pin, (high) => {
        if (high) [latched, shifted] = [shifted.slice(-chained), shifted.slice(-chained)];
      }),
      chip.watch(keys.output_enable_pin, (dark) => {
        if (!dark) {
          const next = read(keys.address_pins);
          if (next !== address) changes++;
          [address, litAt] = [next, chip.nanos];
        } else if (changes > 2 && !done()) {
          flashes[address].push({ nanos: chip.nanos - litAt, columns: latched });
        }
      }),
    ];
    for (let ms = 0; ms < LONGEST_SCAN_MS && !done(); ms++) chip.runFor(1);
    for (const stop of stops) stop();
    return flashes;
  }

  /** An LED's level is the share of its row's time for which it was on. */
  function picture() {
    const light = new Float64Array(width * height * 3);
    watchScan().forEach((flashes, address) => {
      const total = flashes.reduce((sum, flash) => sum + flash.nanos, 0);
      for (const { nanos, columns } of flashes) {
        columns.forEach((bits, sent) => {
          // What is sent first travels furthest, to the left edge of the last panel.
          const tile = tiles[tiles.length - 1 - Math.floor(sent / tileWidth)];
          for (let line = 0; line < 6; line++) {
            const y = address + (line < 3 ? 0 : addresses);
            const pixel = pixelOf(keys, tile, sent % tileWidth, y);
            const channel = 'RGB'.indexOf(keys.colour_order[line % 3]);
            if ((bits >> line) & 1) light[3 * pixel + channel] += nanos / total;
          }
        });
      }
    });
    return Uint8Array.from(light, (share) => Math.round(255 * share));
  }

  return { picture };
}
