// A chip with its parts and its console. Its public methods answer the calls of emulated.py.
import { Uart } from './buses/uart.mjs';
import { Chip } from './chip.mjs';
import { Console } from './console.mjs';
import { FlashRecording } from './flash.mjs';
import { Loopback } from './loopback.mjs';
import { Refusal } from './refusal.mjs';
import { SLICE_MS } from './room.mjs';

const WATCHDOG = 0x40058;

/**
 * What a model in parts/ returns. It offers whichever of these its part can do.
 * @typedef {object} Part
 * @property {() => Uint8Array} [picture] Red, green and blue for each LED, row by row.
 * @property {() => {ms: number, hz: number, lasted: number}[]} [notes] Those not yet reported.
 * @property {string[]} [buttons]
 * @property {(button: string, down: boolean) => void} [hold]
 * @property {(plugged: boolean) => void} [plug]
 */

/**
 * @typedef {object} Setup
 * @property {string} bootrom
 * @property {string} flash
 * @property {{kind: string}[]} parts
 * @property {number} listen
 */

export class Bench {
  #console = new Console();
  /** @type {Part[]} */
  #parts = [];
  #earlier = { ms: 0, erases: 0 }; // Before the last power cut.
  #restarting = false;
  /** @type {Uart[]} */
  #uarts = [];
  /** Where each UART's bytes go. Wires outlast a power cut. @type {Uart['onByte'][]} */
  #wires = [];
  /** @type {FlashRecording | null} */
  #recording = null;
  #records = false;
  #room;
  #startedAt;
  #setup;
  #models;
  #chip;

  /** @param {import('./room.mjs').Room} room @param {Setup} setup */
  static async build(room, setup) {
    const modules = await Promise.all(setup.parts.map(({ kind }) => import(`./parts/${kind}.mjs`)));
    return new Bench(
      room,
      setup,
      modules.map((module) => module.default),
    );
  }

  /**
   * @param {import('./room.mjs').Room} room
   * @param {Setup} setup
   * @param {((chip: Chip, keys: object) => Part)[]} models
   */
  constructor(room, setup, models) {
    this.#room = room;
    this.#setup = setup;
    this.#models = models;
    this.#startedAt = room.ms;
    this.#chip = this.#powerOn(Buffer.from(setup.flash, 'base64'));
  }

  /** Returns the console's port. */
  async start() {
    const port = await this.#console.listen(this.#setup.listen);
    this.#room.benches.push(this);
    return port;
  }

  stop() {
    this.#room.benches = this.#room.benches.filter((bench) => bench !== this);
    this.#uarts = [];
  }

  /** @param {number} roomMs */
  runUntil(roomMs) {
    this.#chip.runFor(roomMs - this.#startedAt - this.ms());
    this.#console.pump();
    if (this.#restarting) {
      const { sram } = this.#chip.mcu;
      this.powerCut();
      this.#chip.mcu.sram.set(sram); // A reset leaves the RAM alone.
    }
  }

  ms() {
    return this.#earlier.ms + this.#chip.nanos / 1e6;
  }

  erases() {
    return this.#earlier.erases + this.#chip.erases;
  }

  /** @param {number} ms @param {string} [text] Ends the wait when the console prints it. */
  async wait(ms, text) {
    const found = () => text !== undefined && this.#console.printed.includes(text);
    const end = this.#startedAt + this.ms() + ms;
    while (this.#room.ms < end && !found()) {
      await this.#room.advanceTo(Math.min(this.#room.ms + SLICE_MS, end));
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

  /** @param {string} button @param {boolean} down @param {string | null} kind */
  hold(button, down, kind) {
    const parts = this.#partsOf(kind);
    const part = parts.find((part) => part.buttons?.includes(button));
    if (!part?.hold) {
      const known = [...new Set(parts.flatMap((part) => part.buttons ?? []))].join(', ');
      const owner = kind ? `this build's ${kind}` : 'this build';
      throw new Refusal(`${owner} has no button '${button}'; it has ${known || 'none'}`);
    }
    part.hold(button, down);
  }

  /** @param {string} button @param {number} ms @param {string | null} kind */
  async press(button, ms, kind) {
    this.hold(button, true, kind);
    await this.wait(ms);
    this.hold(button, false, kind);
  }

  /** @param {string} kind @param {boolean} plugged */
  plug(kind, plugged) {
    const parts = this.#partsOf(kind).filter((part) => part.plug);
    if (!parts.length) throw new Refusal(`this build has no ${kind} that can be pulled out`);
    for (const part of parts) part.plug?.(plugged);
  }

  /** @param {number} number @param {Bench | null} other Whose UART of that number hears this one. */
  sendUartTo(number, other) {
    this.#wire(number, (byte, baud) => {
      if (other) other.#uarts[number]?.receive(byte, baud);
    });
  }

  /** Returns the port. @param {number} number */
  serveUart(number) {
    const port = new Loopback();
    this.#wire(number, (byte) => port.host?.write(Uint8Array.of(byte)));
    return port.listen(0, (bytes) => {
      for (const byte of bytes) this.#uarts[number]?.receive(byte);
    });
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

  /** @param {Uint8Array} flash */
  powerCut(flash = this.#chip.mcu.flash) {
    this.#earlier = { ms: this.ms(), erases: this.erases() };
    this.#chip = this.#powerOn(flash);
  }

  recordFlash() {
    this.#recording = new FlashRecording(this.#chip.mcu.flash);
    this.#records = true;
  }

  flashOperations() {
    const operations = this.#recording?.operations ?? [];
    return operations.map(({ address, bytes, erases }) => [address, bytes.length, erases]);
  }

  /** @param {number} index @param {number} share @param {boolean} scattered */
  cutDuring(index, share, scattered) {
    if (!this.#recording?.operations[index]) {
      throw new Refusal(`no flash operation ${index} has been recorded`);
    }
    this.#records = false;
    this.powerCut(this.#recording.cutDuring(index, share, scattered));
  }

  /** @param {Uint8Array} flash */
  #powerOn(flash) {
    const chip = new Chip(Buffer.from(this.#setup.bootrom, 'base64'), flash);
    this.#parts = this.#models.map((model, at) => model(chip, this.#setup.parts[at]));
    chip.onFlash = (operation) => {
      if (this.#records) this.#recording?.operations.push(operation);
    };
    this.#console.plugInto(chip);
    this.#uarts = chip.mcu.uart.map((_, number) => new Uart(chip, number));
    this.#uarts.forEach((uart, number) => {
      uart.onByte = (byte, baud) => this.#wires[number]?.(byte, baud);
    });
    this.#restarting = false;
    const onWatchdogTrigger = () => {
      this.#restarting = true; // microcontroller.reset()
    };
    Object.assign(chip.mcu.peripherals[WATCHDOG], { onWatchdogTrigger });
    return chip;
  }

  /** @param {number} number @param {Uart['onByte']} onByte */
  #wire(number, onByte) {
    if (number !== 0 && number !== 1) throw new Refusal(`a Pico has UARTs 0 and 1, not ${number}`);
    this.#wires[number] = onByte;
  }

  /** @param {string | null} kind Null for any. */
  #partsOf(kind) {
    return this.#parts.filter((_, at) => kind === null || this.#setup.parts[at].kind === kind);
  }
}
