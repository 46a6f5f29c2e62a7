// Paints frames as round, glowing LEDs, with the shapes of the desktop window's simulator/leds.py.
import { fromHex } from './hex.js';

const BOARD = [7, 7, 9];
const UNLIT = [11, 11, 12];
const RADIUS = 0.37; // In pitches, as are all distances here.
const SPAN = 3; // An LED's light reaches the cells around it and no further.
const LONGEST_SIDE = 1024;
const LARGEST_SCALE = 48;

/** @param {number} level A drive level, which is linear. */
const srgb = (level) => (level ? 255 * (1.055 * (level / 255) ** (1 / 2.4) - 0.055) : 0);

export class Leds {
  #context;
  #pixels = new Uint8Array(0);
  #palette = '';
  /** @type {(HTMLCanvasElement | null)[]} */
  #lights = [];
  /** By colour. @type {Map<string, HTMLCanvasElement>} */
  #sprites = new Map();
  #dark;
  #scale;
  #panel;

  /** @param {HTMLCanvasElement} canvas @param {import('./python.js').Panel} panel */
  constructor(canvas, panel) {
    const { width, height } = panel;
    this.#panel = panel;
    this.#scale = Math.min(Math.floor(LONGEST_SIDE / Math.max(width, height)), LARGEST_SCALE);
    canvas.width = width * this.#scale;
    canvas.height = height * this.#scale;
    canvas.style.setProperty('--aspect', String(width / height));
    this.#context = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext('2d', { alpha: false })
    );
    const cell = this.#sprite(1, (lens) => BOARD.map((board, c) => board + lens * UNLIT[c]));
    this.#dark = /** @type {CanvasPattern} */ (this.#context.createPattern(cell, 'repeat'));
  }

  /** Repaints what differs from the last frame. @param {string} frame @param {string} palette */
  show(frame, palette) {
    const { width, height } = this.#panel;
    const pixels = fromHex(frame);
    const before = palette === this.#palette ? this.#pixels : [];
    if (palette !== this.#palette) this.#lights = [];
    [this.#pixels, this.#palette] = [pixels, palette];
    let [left, top, right, bottom] = [width, height, -1, -1];
    pixels.forEach((index, at) => {
      if (index === before[at]) return;
      [left, right] = [Math.min(left, at % width), Math.max(right, at % width)];
      [top, bottom] = [Math.min(top, Math.floor(at / width)), Math.floor(at / width)];
    });
    if (right >= 0) this.#repaint(left - 1, top - 1, right + 1, bottom + 1);
  }

  /** @param {number} left @param {number} top @param {number} right @param {number} bottom */
  #repaint(left, top, right, bottom) {
    const [context, scale, { width, height }] = [this.#context, this.#scale, this.#panel];
    context.save();
    context.beginPath();
    context.rect(left * scale, top * scale, (right - left + 1) * scale, (bottom - top + 1) * scale);
    context.clip();
    context.fillStyle = this.#dark;
    context.fill();
    context.globalCompositeOperation = 'lighter';
    for (let y = Math.max(top - 1, 0); y <= Math.min(bottom + 1, height - 1); y++) {
      for (let x = Math.max(left - 1, 0); x <= Math.min(right + 1, width - 1); x++) {
        const index = this.#pixels[y * width + x];
        if (!(index in this.#lights)) this.#lights[index] = this.#light(index);
        const light = this.#lights[index];
        if (light) context.drawImage(light, (x - 1) * scale, (y - 1) * scale);
      }
    }
    context.restore();
  }

  /** What one lit LED adds to the dark panel. @param {number} index In the palette. */
  #light(index) {
    const { ledColour, levels } = this.#panel;
    const drive = [...fromHex(this.#palette.slice(6 * index, 6 * index + 6))];
    const lit = drive.map((level, c) =>
      ledColour ? (ledColour >> (16 - 8 * c)) & 255 : levels[level],
    );
    if (!drive.some(Boolean) || !lit.some(Boolean)) return null;
    const [bright, hottest] = [lit.map(srgb), Math.max(...lit)];
    const sprite =
      this.#sprites.get(String(lit)) ??
      this.#sprite(SPAN, (lens, distance) => {
        const fade = Math.max(1 - distance / (SPAN / 2), 0);
        const halo = (0.2 * fade ** 1.5 + 0.5 * fade ** 7) * (1 - lens);
        const die = 0.3 * Math.exp(-((distance / 0.17) ** 2));
        return lit.map((level, c) => lens * (bright[c] - UNLIT[c]) + halo * level + die * hottest);
      });
    this.#sprites.set(String(lit), sprite);
    return sprite;
  }

  /** @param {number} cells @param {(lens: number, distance: number) => number[]} colourAt */
  #sprite(cells, colourAt) {
    const scale = this.#scale;
    const size = cells * scale;
    const image = new ImageData(size, size);
    const offset = (/** @type {number} */ pixel) => (pixel + 0.5) / scale - cells / 2;
    for (let at = 0; at < size * size; at++) {
      const distance = Math.hypot(offset(at % size), offset(Math.floor(at / size)));
      const cover = Math.min(Math.max((RADIUS - distance) * scale + 0.5, 0), 1);
      image.data.set(colourAt(cover * (1 - 0.16 * (distance / RADIUS) ** 2), distance), 4 * at);
      image.data[4 * at + 3] = 255;
    }
    const sprite = Object.assign(document.createElement('canvas'), { width: size, height: size });
    sprite.getContext('2d')?.putImageData(image, 0, 0);
    return sprite;
  }
}
