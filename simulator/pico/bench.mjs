// A chip with its parts and its console. Each public method is a call of emulated.py.
import { setImmediate, setTimeout } from 'node:timers/promises';
import { Chip } from './chip.mjs';
import { Console } from './console.mjs';

const SLICE_MS = 2;
const WATCHDOG = 0x40058;

/**
 * What a model in parts/ returns. It offers whichever of these its part can do.
 * @typedef {object} Part
 * @property {() => Uint8Array} [picture] Red, green and blue for each LED, row by row.
 * @property {() => {ms: number, hz: number, lasted: number}[]} [notes] Those not yet reported.
 * @property {string[]} [buttons]
 * @property {(button: string, down: boolean) => void} [hold]
 */

/**
 * @typedef {object} Setup
 * @property {string} bootrom
 * @property {string} flash
 * @property {{kind: string}[]} parts
 * @property {boolean} running
 * @property {number | null} topSpeed
 * @property {number} listen
 */

/** A call that cannot be carried out, as opposed to a fault of ours. */
export class Refusal extends Error {}

export class Bench {
  #console = new Console();
  /** @type {Part[]} */
  #parts = [];
  #earlier = { ms: 0, erases: 0 }; // Before the last power cut.
  #restarting = false;
  #due = performance.now();
  #setup;
  #models;
  #chip;

  /** @param {Setup} setup */
  static async build(setup) {
    const modules = setup.parts.map(({ kind }) => import(`./parts/${kind}.mjs`));
    return new Bench(
      setup,
      (await Promise.all(modules)).map((module) => module.default),
    );
  }

  /** @param {Setup} setup @param {((chip: Chip, keys: object) => Part)[]} models */
  constructor(setup, models) {
    this.#setup = setup;
    this.#models = models;
    this.#chip = this.#powerOn(Buffer.from(setup.flash, 'base64'));
  }

  async start() {
    const { listen } = this.#setup;
    return this.#console.listen(listen).catch((error) => {
      throw new Refusal(`cannot listen on port ${listen} (${error.code}); choose another`);
    });
  }

  ms() {
    return this.#earlier.ms + this.#chip.nanos / 1e6;
  }

  erases() {
    return this.#earlier.erases + this.#chip.erases;
  }

  /** @param {number} ms @param {string} [text] Ends the wait when the console prints it. */
  async wait(ms = SLICE_MS, text) {
    const found = () => text !== undefined && this.#console.printed.includes(text);
    const end = this.ms() + ms;
    while (this.ms() < end && !found()) {
      const slice = Math.min(end - this.ms(), SLICE_MS);
      this.#chip.runFor(slice);
      this.#console.pump();
      if (this.#restarting) this.powerCut();
      await this.#keepPace(slice);
    }
    return found();
  }

  printed() {
    const { printed } = this.#console;
    this.#console.printed = '';
    return printed;
  }

  /** @param {string} text */
  type(text) {
    this.#console.type(Buffer.from(text));
  }

  /** @param {string} button @param {boolean} down */
  hold(button, down) {
    const part = this.#parts.find((part) => part.buttons?.includes(button));
    if (!part?.hold) {
      const known = new Set(this.#parts.flatMap((part) => part.buttons ?? []));
      throw new Refusal(`this build has no button '${button}'; it has ${[...known].join(', ')}`);
    }
    part.hold(button, down);
  }

  /** @param {string} button @param {number} ms */
  async press(button, ms) {
    this.hold(button, true);
    await this.wait(ms);
    this.hold(button, false);
  }

  picture() {
    const panel = this.#parts.find((part) => part.picture);
    if (!panel?.picture) throw new Refusal("the emulator has no model of this build's panel");
    return Buffer.from(panel.picture()).toString('base64');
  }

  notes() {
    const since = Math.round(this.#earlier.ms);
    const notes = this.#parts.flatMap((part) => part.notes?.() ?? []);
    return notes.map((note) => ({ ...note, ms: since + note.ms }));
  }

  /** @param {number} start @param {number} end */
  flash(start, end) {
    return Buffer.from(this.#chip.mcu.flash.subarray(start, end)).toString('base64');
  }

  powerCut() {
    this.#earlier = { ms: this.ms(), erases: this.erases() };
    this.#chip = this.#powerOn(this.#chip.mcu.flash);
  }

  /** @param {Uint8Array} flash */
  #powerOn(flash) {
    const chip = new Chip(Buffer.from(this.#setup.bootrom, 'base64'), flash);
    this.#parts = this.#models.map((model, at) => model(chip, this.#setup.parts[at]));
    this.#console.plugInto(chip);
    this.#restarting = false;
    const onWatchdogTrigger = () => (this.#restarting = true); // microcontroller.reset()
    Object.assign(chip.mcu.peripherals[WATCHDOG], { onWatchdogTrigger });
    return chip;
  }

  /** Lets the sockets be served, and sleeps if the chip is ahead. @param {number} ms */
  async #keepPace(ms) {
    const now = performance.now();
    // Time that was lost is not made up in a rush, during which a host would seem silent.
    this.#due = Math.max(this.#due + ms / (this.#setup.topSpeed ?? Infinity), now - 50);
    await (this.#due > now + 5 ? setTimeout(this.#due - now) : setImmediate());
  }
}
