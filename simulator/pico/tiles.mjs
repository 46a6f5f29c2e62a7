// Panels that are made of several, each of which may be turned.

/** @typedef {{x: number, y: number, width: number, height: number, turn: number,
 *   mirrored?: boolean}} Tile */
/** @typedef {{width: number, height: number, tiles: Tile[]}} Tiled */

/**
 * The pixel, counted row by row, at which an LED of an unturned tile ends up.
 * @param {Tiled} panel @param {Tile} tile @param {number} x @param {number} y
 */
export function pixelOf(panel, tile, x, y) {
  const [right, bottom] = [tile.width - 1, tile.height - 1];
  const turned = [
    [x, y],
    [right - y, x],
    [right - x, bottom - y],
    [y, bottom - x],
  ];
  const [across, down] = turned[tile.turn / 90];
  return (tile.y + down) * panel.width + tile.x + (tile.mirrored ? right - across : across);
}

/** A tile's width and height before it was turned. @param {Tile} tile */
export const sizeOf = ({ width, height, turn }) => (turn % 180 ? [height, width] : [width, height]);

/**
 * A picture of modules that have one colour.
 * @param {Tiled & {led_colour: number}} panel
 * @param {(module: number, x: number, y: number) => number} level From 0 to 1.
 */
export function oneColour(panel, level) {
  const rgb = new Uint8Array(3 * panel.width * panel.height);
  const colour = [16, 8, 0].map((shift) => (panel.led_colour >> shift) & 255);
  panel.tiles.forEach((tile, module) => {
    const [width, height] = sizeOf(tile);
    for (let led = 0; led < width * height; led++) {
      const [x, y] = [led % width, Math.floor(led / width)];
      const lit = colour.map((channel) => Math.round(channel * level(module, x, y)));
      rgb.set(lit, 3 * pixelOf(panel, tile, x, y));
    }
  });
  return rgb;
}
