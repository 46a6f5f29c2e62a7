// A chain of WS2812 or SK6812 LEDs. A long pulse is a 1, and a pause shows what has been sent.
import { pixelOf, sizeOf } from '../tiles.mjs';

/** @typedef {import('../tiles.mjs').Tiled & {serpentine: boolean}} Layout */

const ONE_NANOS = 550;
const PAUSE_NANOS = 50_000;

/**
 * @param {import('../chip.mjs').Chip} chip
 * @param {Layout & {pin: string, colour_order: string}} keys
 * @returns {import('../bench.mjs').Part}
 */
export default function ws2812(chip, keys) {
  const { colour_order: order } = keys;
  const leds = keys.width * keys.height;
  const received = new Uint8Array(leds * order.length);
  const shown = received.slice();
  let bits = 0;
  let roseAt = -Infinity;

  function showIfPaused() {
    if (!bits || chip.nanos - roseAt < PAUSE_NANOS) return;
    shown.set(received.subarray(0, bits >> 3));
    bits = 0;
  }

  chip.watch(keys.pin, (high) => {
    if (high) {
      showIfPaused();
      roseAt = chip.nanos;
    } else if (chip.nanos - roseAt < PAUSE_NANOS) {
      const at = bits++ >> 3;
      received[at] = (received[at] << 1) | Number(chip.nanos - roseAt > ONE_NANOS);
    }
  });

  function picture() {
    showIfPaused();
    const rgb = new Uint8ClampedArray(leds * 3);
    for (let led = 0; led < leds; led++) {
      const level = (/** @type {string} */ channel) =>
        order.includes(channel) ? shown[led * order.length + order.indexOf(channel)] : 0;
      const colour = [...'RGB'].map((channel) => level(channel) + level('W'));
      rgb.set(colour, 3 * pixelOfLed(led, keys));
    }
    return new Uint8Array(rgb.buffer);
  }

  return { picture };
}

/** Where an LED of the chain sits. @param {number} led @param {Layout} keys */
function pixelOfLed(led, keys) {
  const [run, runs] = sizeOf(keys.tiles[0]);
  const [x, y] = [led % run, Math.floor(led / run) % runs];
  const tile = keys.tiles[Math.floor(led / (run * runs))];
  return pixelOf(keys, tile, keys.serpentine && y % 2 ? run - 1 - x : x, y);
}
