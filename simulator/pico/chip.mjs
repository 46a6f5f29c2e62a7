// An RP2040 on a Pico: rp2040js plus what it lacks (flash writes, flash cache stalls, PIO timing).
import { NS_PER_CYCLE } from './core/devices.mjs';
import { FLASH, ROM } from './core/memory.mjs';
import { Translator } from './core/translator.mjs';
import { GPIOPinState, Simulator } from './rp2040js.mjs';

const LONGEST_RUN_CYCLES = 1 << 24;
const PIO_LAG_CYCLES = 250; // Far less than it takes to empty a FIFO.
const SIO_QSPI_IN = 8;
const BOOTSEL_RELEASED = 2;

export class Chip {
  erases = 0;
  /** @type {(operation: import('./flash.mjs').Operation) => void} */
  onFlash = () => {};
  /** Off, rp2040js executes every instruction: slower, and the measure of the translator. */
  translating = true;
  /** @type {number | null} */
  #pioNanos = null;
  #pioDue = new Float64Array(8);

  /** @param {Uint8Array} bootrom @param {Uint8Array} flash */
  constructor(bootrom, flash) {
    const simulator = new Simulator();
    const mcu = simulator.rp2040;
    this.mcu = mcu;
    this.clock = simulator.clock;
    mcu.logger = { debug() {}, info() {}, warn() {}, error() {} };
    this.translator = new Translator(mcu);
    mcu.loadBootrom(new Uint32Array(Uint8Array.from(bootrom).buffer));
    mcu.flash.set(flash);
    this.#releaseButtons();
    this.romErase = this.#romFunction('RE');
    this.romProgram = this.#romFunction('RP');
    this.translator.traps = [this.romErase, this.romProgram];
    for (const pio of mcu.pio) pio.run = () => {};
    this.machines = mcu.pio.flatMap((pio) => pio.machines);
    mcu.core.PC = FLASH.address;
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
    const gpio = this.pin(pin);
    gpio.checkForUpdates(); // Translated code changes an unwatched pin without telling it.
    const remove = gpio.addListener((level) => {
      if (level <= GPIOPinState.High) listener(level === GPIOPinState.High);
    });
    const noteWatched = () => {
      const watched = this.mcu.gpio.filter((each) => each['listeners'].size);
      this.translator.watched = watched.reduce((mask, each) => mask | (1 << each.index), 0);
    };
    noteWatched();
    return () => {
      remove();
      noteWatched();
    };
  }

  /** @param {number} cycles @param {() => void} action */
  afterCycles(cycles, action) {
    this.clock.createAlarm(action).schedule(cycles * NS_PER_CYCLE);
  }

  /** @param {number} ms */
  runFor(ms) {
    const { clock } = this;
    const { core } = this.mcu;
    const [pio0, pio1] = this.mcu.pio;
    const end = clock.nanos + ms * 1e6;
    while (clock.nanos < end) {
      const pioBusy = !pio0.stopped || !pio1.stopped;
      // WFI ends at once if an interrupt is pending but masked. rp2040js would sleep for ever.
      if (core.waiting && core.pendingInterrupts & core.enabledInterrupts) core.waiting = false;
      if (core.waiting) {
        clock.tick(Math.min(clock.nanosToNextAlarm || 1000, pioBusy ? 64 : 1e6));
      } else {
        const nextEvent = Math.min(clock['nextAlarm']?.nanos ?? end, end);
        const room = Math.ceil((nextEvent - clock.nanos) / NS_PER_CYCLE);
        const cycles = Math.min(room, pioBusy ? PIO_LAG_CYCLES : LONGEST_RUN_CYCLES);
        const spent = this.translating && cycles > 0 ? this.translator.run(cycles) : 0;
        if (spent) {
          clock.tick(spent * NS_PER_CYCLE);
          if (pioBusy) this.#stepPio();
          if (spent >= cycles) continue;
        }
        this.step();
      }
      if (pioBusy) this.#stepPio();
    }
    this.translator.catchUp();
  }

  /** One instruction in rp2040js. */
  step() {
    const { core } = this.mcu;
    if (core.registers[15] < ROM.size) this.#serveFlashCall();
    const cycles = core.executeInstruction() + this.translator.stall;
    this.translator.stall = 0;
    this.clock.tick(cycles * NS_PER_CYCLE);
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
    if (r[15] !== this.romErase && r[15] !== this.romProgram) return;
    const erases = r[15] === this.romErase;
    const bytes = erases
      ? new Uint8Array(r[1]).fill(0xff)
      : Uint8Array.from({ length: r[2] }, (_, i) => mcu.flash[r[0] + i] & mcu.readUint8(r[1] + i));
    if (erases) this.erases += r[1] >> 12;
    mcu.flash.set(bytes, r[0]);
    this.onFlash({ address: r[0], bytes, erases });
    mcu.core.PC = mcu.core.LR & ~1;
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
