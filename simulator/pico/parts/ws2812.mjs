// A chain of WS2812 or SK6812 LEDs. A long pulse is a 1, and a pause shows what has been sent.

const ONE_NANOS = 550;
const PAUSE_NANOS = 50_000;

/**
 * @typedef {{width: number, height: number, tile_width: number, tile_height: number,
 *   serpentine: boolean, serpentine_tiles: boolean, rotation: number, mirrored: boolean}} Layout
 */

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
      rgb.set(colour, 3 * pixelOf(led, keys));
    }
    return new Uint8Array(rgb.buffer);
  }

  return { picture };
}

/** Where an LED of the chain sits, counted row by row. @param {number} led @param {Layout} keys */
function pixelOf(led, keys) {
  const { tile_width: width, tile_height: height } = keys;
  const [tile, inTile] = [Math.floor(led / (width * height)), led % (width * height)];
  let [run, runs] = keys.rotation % 180 ? [height, width] : [width, height];
  let [x, y] = [inTile % run, Math.floor(inTile / run)];
  if (keys.serpentine && y % 2) x = run - 1 - x;
  for (let turned = 0; turned < keys.rotation; turned += 90) {
    [x, y, run, runs] = [runs - 1 - y, x, runs, run];
  }
  if (keys.mirrored) x = width - 1 - x;
  const across = keys.width / width;
  const row = Math.floor(tile / across);
  const column = keys.serpentine_tiles && row % 2 ? across - 1 - (tile % across) : tile % across;
  return (row * height + y) * keys.width + column * width + x;
}
