// Runs the code that is executed often as WebAssembly, with the same results and cycles as
// rp2040js, which still executes the rest. It takes for granted that code is not rewritten.
import { translateBlock } from './block.mjs';
import { DIVIDER, NS_PER_CYCLE, SIO } from './devices.mjs';
import { AT, BLOCK_NUMBERS, FLASH, offsetOf, PAGES, RAM, REGISTERS, ROM } from './memory.mjs';
import { DISPATCH, HELPERS } from './runtime.mjs';
import { compile } from './wasm.mjs';

const HOT = 3000; // Instructions in rp2040js, which by then cost about as much as translating.
const MOST_BLOCKS = 0xffff;

export class Translator {
  /** The cycles for which the instruction that rp2040js is executing has waited for flash. */
  stall = 0;
  /** Addresses at which rp2040js must always be the one to go on. @type {number[]} */
  traps = [];
  #shared = {
    memory: new WebAssembly.Memory({ initial: PAGES, maximum: PAGES }),
    table: new WebAssembly.Table({ element: 'anyfunc', initial: MOST_BLOCKS + 1 }),
  };
  #words = new Int32Array(this.#shared.memory.buffer);
  #halves = new Uint16Array(this.#shared.memory.buffer);
  #heat = new Uint16Array(BLOCK_NUMBERS / 2);
  #runStart = 0;
  #lastStep = 0;
  /** @type {number[]} */
  #wanted = [];
  #blocks = 0;
  #core;
  #sio;
  #clock;
  #dispatch;

  /** Moves the chip's memories and registers, which must not be in use yet. @param {import('rp2040js').RP2040} mcu */
  constructor(mcu) {
    const { buffer } = this.#shared.memory;
    Object.assign(mcu, {
      bootrom: new Uint32Array(buffer, ROM.offset, ROM.size / 4),
      sram: new Uint8Array(buffer, RAM.offset, RAM.size),
      sramView: new DataView(buffer, RAM.offset, RAM.size),
      flash: new Uint8Array(buffer, FLASH.offset, FLASH.size),
      flash16: new Uint16Array(buffer, FLASH.offset, FLASH.size / 2),
      flashView: new DataView(buffer, FLASH.offset, FLASH.size),
    });
    this.#core = Object.assign(mcu.core, { registers: new Uint32Array(buffer, REGISTERS, 16) });
    this.#sio = mcu.sio;
    this.#clock = mcu.clock;
    const functions = compile([...HELPERS, DISPATCH], this.#shared);
    this.#dispatch = functions[HELPERS.length];
    const [touchCache, readDevice, writeDevice] = functions;
    const { sio } = mcu;
    const [readSio, writeSio] = [sio.readUint32.bind(sio), sio.writeUint32.bind(sio)];
    const divides = (/** @type {number} */ at) => at >= DIVIDER.first && at <= DIVIDER.last;
    sio.readUint32 = (at) => {
      if (!divides(at)) return readSio(at);
      readDevice(SIO + at, 0);
      return this.#words[AT.loaded / 4];
    };
    sio.writeUint32 = (at, value) =>
      void (divides(at) ? writeDevice(SIO + at, value) : writeSio(at, value));
    for (const name of /** @type {const} */ (['readUint8', 'readUint16', 'readUint32'])) {
      const read = mcu[name].bind(mcu);
      mcu[name] = (address) => {
        if (address >>> 24 === FLASH.address >>> 24) this.stall += touchCache(address);
        return read(address);
      };
    }
  }

  /** Changes to these pins go through rp2040js, which tells their listeners. @param {number} mask */
  set watched(mask) {
    this.#words[AT.watched / 4] = mask;
  }

  /**
   * Runs translated code, and returns the cycles spent. Fewer than were given means that the next
   * instruction is for rp2040js.
   * @param {number} cycles
   */
  run(cycles) {
    const core = this.#core;
    const words = this.#words;
    if (core.interruptsUpdated || (core.N && core.Z) || !this.#isTranslated(core.registers[15])) {
      return 0;
    }
    const others = core.pendingSystick || core.pendingPendSV || core.pendingSVCall;
    words[AT.pending / 4] = others ? 1 : core.pendingInterrupts & core.enabledInterrupts;
    words[AT.result / 4] = core.N ? -1 : core.Z ? 0 : 1;
    words[AT.carry / 4] = core.C ? 1 : 0;
    words[AT.overflow / 4] = core.V ? 1 : 0;
    words[AT.masked / 4] = core.PM ? 1 : 0;
    words[AT.outputs / 4] = this.#sio.gpioValue;
    words[AT.handedOver / 4] = -1;
    const { nanos } = this.#clock;
    const micros = Math.floor(nanos / 1000);
    words[AT.microsLow / 4] = micros;
    words[AT.microsHigh / 4] = micros / 2 ** 32;
    words[AT.nanosAtEnd / 4] = nanos - 1000 * micros + cycles * NS_PER_CYCLE;
    const left = this.#dispatch(cycles);
    core.N = words[AT.result / 4] < 0;
    core.Z = words[AT.result / 4] === 0;
    core.C = words[AT.carry / 4] !== 0;
    core.V = words[AT.overflow / 4] !== 0;
    core.PM = words[AT.masked / 4] !== 0;
    this.#sio.gpioValue = words[AT.outputs / 4];
    if (words[AT.handedOver / 4] >= 0) this.stall += words[AT.handedOver / 4];
    else if (left > 0) this.#isTranslated(core.registers[15]);
    return cycles - left;
  }

  /** Translates what has become hot. Many blocks to a module are cheaper than one. */
  catchUp() {
    if (this.#wanted.length) this.translate(this.#wanted.splice(0));
  }

  /** @param {number[]} addresses */
  translate(addresses) {
    const starts = addresses.slice(0, MOST_BLOCKS - this.#blocks);
    const opcodeAt = (/** @type {number} */ address) =>
      offsetOf(address) < 0 || this.traps.includes(address)
        ? null
        : this.#halves[offsetOf(address) / 2];
    const blocks = starts.map((start) => ({
      parameters: /** @type {const} */ (1),
      body: translateBlock(start, opcodeAt),
    }));
    const { memory } = this.#shared; // Each module that imported the table would copy it.
    const functions = compile([...HELPERS, ...blocks], { memory }).slice(HELPERS.length);
    starts.forEach((start, at) => {
      this.#shared.table.set(++this.#blocks, functions[at]);
      this.#halves[(BLOCK_NUMBERS + offsetOf(start)) / 2] = this.#blocks;
    });
  }

  /** If not, rp2040js executes it, and that counts towards where its run began. @param {number} pc */
  #isTranslated(pc) {
    const offset = offsetOf(pc);
    if (offset < 0) return false;
    const step = pc - this.#lastStep;
    if (this.#halves[(BLOCK_NUMBERS + offset) >> 1]) {
      this.#lastStep = 0;
      return true;
    }
    if (step !== 2 && step !== 4) this.#runStart = pc & ~1;
    this.#lastStep = pc;
    const at = offsetOf(this.#runStart) >> 1;
    if (this.#heat[at] < HOT && ++this.#heat[at] === HOT) this.#wanted.push(this.#runStart);
    return false;
  }
}
