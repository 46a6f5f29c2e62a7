// An RP2040 on a Pico: rp2040js plus what it lacks (flash writes, flash cache stalls, PIO timing).
import { GPIOPinState, Simulator } from './rp2040js.mjs';

const FLASH_BASE = 0x10000000;
const ROM_END = 0x4000;
const NS_PER_CYCLE = 8; // 125 MHz
const CACHE_MISS_CYCLES = 112; // 28 SPI clocks at a divider of 4
const SIO_QSPI_IN = 8;
const BOOTSEL_RELEASED = 2;

export class Chip {
  erases = 0;
  #stall = 0;
  /** @type {number | null} */
  #pioNanos = null;
  #pioDue = new Float64Array(8);

  /** @param {Uint8Array} bootrom @param {Uint8Array} flash */
  constructor(bootrom, flash) {
    const simulator = new Simulator();
    const mcu = (this.mcu = simulator.rp2040);
    this.clock = simulator.clock;
    mcu.logger = { debug() {}, info() {}, warn() {}, error() {} };
    mcu.loadBootrom(new Uint32Array(Uint8Array.from(bootrom).buffer));
    mcu.flash.set(flash);
    this.#releaseButtons();
    this.romErase = this.#romFunction('RE');
    this.romProgram = this.#romFunction('RP');
    this.#modelFlashCache();
    for (const pio of mcu.pio) pio.run = () => {};
    this.machines = mcu.pio.flatMap((pio) => pio.machines);
    mcu.core.PC = FLASH_BASE;
  }

  /** The time, or that of the pin which is changing now: the PIO lags the core and catches up. */
  get nanos() {
    return this.#pioNanos ?? this.clock.nanos;
  }

  /** @param {string} pin A name such as GP16. */
  pin(pin) {
    return this.mcu.gpio[Number(pin.replace('GP', ''))];
  }

  /** @param {string} pin */
  isHigh(pin) {
    return this.pin(pin).value === GPIOPinState.High;
  }

  /** @param {string} pin @param {boolean} high */
  drive(pin, high) {
    this.pin(pin).setInputValue(high);
  }

  /**
   * Reports each level that the chip drives the pin to, until the returned function is called.
   * @param {string} pin @param {(high: boolean) => void} listener
   */
  watch(pin, listener) {
    return this.pin(pin).addListener((level) => {
      if (level <= GPIOPinState.High) listener(level === GPIOPinState.High);
    });
  }

  /** @param {number} ms */
  runFor(ms) {
    const { clock } = this;
    const { core } = this.mcu;
    const [pio0, pio1] = this.mcu.pio;
    const end = clock.nanos + ms * 1e6;
    while (clock.nanos < end) {
      const pioBusy = !pio0.stopped || !pio1.stopped;
      if (core.waiting) {
        clock.tick(Math.min(clock.nanosToNextAlarm || 1000, pioBusy ? 64 : 1e6));
      } else {
        if (core.registers[15] < ROM_END) this.#serveFlashCall();
        const cycles = core.executeInstruction() + this.#stall;
        this.#stall = 0;
        clock.tick(cycles * NS_PER_CYCLE);
      }
      if (pioBusy) this.#stepPio();
    }
  }

  // Pull-ups are not emulated, so every input starts high, BOOTSEL included.
  #releaseButtons() {
    const { gpio, qspi, sio } = this.mcu;
    for (const pin of gpio) pin.setInputValue(true);
    qspi[1].setInputValue(true);
    const read = sio.readUint32.bind(sio);
    sio.readUint32 = (offset) => (offset === SIO_QSPI_IN ? BOOTSEL_RELEASED : read(offset));
  }

  /** @param {string} code The function's two letters in the ROM's table. */
  #romFunction(code) {
    const rom = Buffer.from(this.mcu.bootrom.buffer);
    let at = rom.readUint16LE(0x14);
    while (rom.toString('latin1', at, at + 2) !== code && rom.readUint16LE(at)) at += 4;
    return rom.readUint16LE(at + 2) & ~1;
  }

  // Erasing and programming take no emulated time.
  #serveFlashCall() {
    const { mcu } = this;
    const r = mcu.core.registers;
    if (r[15] === this.romErase) {
      mcu.flash.fill(0xff, r[0], r[0] + r[1]);
      this.erases += r[1] >> 12;
    } else if (r[15] === this.romProgram) {
      for (let i = 0; i < r[2]; i++) mcu.flash[r[0] + i] &= mcu.readUint8(r[1] + i);
    } else return;
    mcu.core.PC = mcu.core.LR & ~1;
  }

  // 16 KiB, two ways, 8-byte lines.
  #modelFlashCache() {
    const tags = new Int32Array(2048).fill(-1);
    const oldest = new Uint8Array(1024);
    const touch = (/** @type {number} */ address) => {
      if (address >>> 24 !== 0x10) return;
      const line = (address & 0xffffff) >> 3;
      const set = line & 1023;
      if (tags[2 * set] === line) oldest[set] = 1;
      else if (tags[2 * set + 1] === line) oldest[set] = 0;
      else {
        tags[2 * set + oldest[set]] = line;
        oldest[set] ^= 1;
        this.#stall += CACHE_MISS_CYCLES;
      }
    };
    for (const name of /** @type {const} */ (['readUint8', 'readUint16', 'readUint32'])) {
      const read = this.mcu[name].bind(this.mcu);
      this.mcu[name] = (address) => (touch(address), read(address));
    }
  }

  #stepPio() {
    const now = this.clock.nanos;
    const due = this.#pioDue;
    for (let i = 0; i < this.machines.length; i++) {
      const machine = this.machines[i];
      if (!machine.enabled) {
        due[i] = now;
        continue;
      }
      const period = NS_PER_CYCLE * ((machine.clockDivInt || 65536) + machine.clockDivFrac / 256);
      while (due[i] <= now) {
        const before = machine.cycles;
        this.#pioNanos = due[i];
        machine.step();
        machine.pio.checkChangedPins();
        if (machine.waiting) {
          due[i] = now + period;
          break;
        }
        due[i] += period * Math.max(1, machine.cycles - before);
      }
    }
    this.#pioNanos = null;
  }
}
