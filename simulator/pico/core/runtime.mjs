// What translated blocks share: the flash cache, the bus, and the loop that goes between blocks.
import { NOT_HERE, readDevice, writeDevice } from './devices.mjs';
import { AT, BLOCK_NUMBERS, CACHE, FLASH, offsetOf, RAM, ROM, registers } from './memory.mjs';
import * as w from './wasm.mjs';

/** @typedef {import('./wasm.mjs').Code} Code @typedef {import('./wasm.mjs').Value} Value */

const MISS_CYCLES = 112; // 28 SPI clocks at a divider of 4

/** A block takes the cycles that are left before the next event, and returns what remains. */
export const left = w.local(0);
const leftBefore = w.local(1);
export const address = w.local(2);
export const offset = w.local(3);
export const scratch = [w.local(4), w.local(5), w.local(6)];

/** @type {(region: import('./memory.mjs').Region, at: Value, span: number) => Code[]} */
const within = (region, at, span) =>
  w.below(w.subtract(at, region.address), region.size - span + 1);
/** @type {(region: import('./memory.mjs').Region, at: Value) => Code[]} */
const offsetIn = (region, at) => w.add(at, region.offset - region.address);

/** (address) => the cycles for which reading it stalls. */
function touchCache() {
  const [at, line, set, older] = [0, 1, 2, 3].map(w.local);
  return [
    w.when(w.isZero(within(FLASH, at, 1)), w.leave(0)),
    line.set(w.shiftRight(at, CACHE.lineBits)),
    set.set(w.add(CACHE.offset, w.shiftLeft(w.and(line, CACHE.sets - 1), 3))),
    w.when(w.equal(w.load(4, set), line), w.leave(0)),
    older.set(w.load(4, w.add(set, 4))),
    w.store(4, w.add(set, 4), w.load(4, set)),
    w.store(4, set, line),
    w.choose(w.equal(older, line), 0, MISS_CYCLES),
  ];
}

/** Runs block after block, until the cycles are spent or rp2040js is needed. */
function dispatch() {
  const [block] = scratch;
  const tryRegion = (
    /** @type {import('./memory.mjs').Region} */ region,
    /** @type {Code[]} */ no,
  ) => w.when(within(region, address, 2), offset.set(offsetIn(region, address)), no);
  return w.loop(
    address.set(w.and(registers[15], ~1)),
    tryRegion(FLASH, tryRegion(RAM, tryRegion(ROM, w.leave(left)))),
    block.set(w.load(2, w.add(offset, BLOCK_NUMBERS))),
    w.when(w.isZero(block), w.leave(left)),
    left.set(w.callFromTable(block, left)),
    w.when(w.and(w.less(0, left), w.less(w.word(AT.handedOver), 0)), w.repeat(1)),
    w.leave(left),
  );
}

/** These come first in every module, since a call within a module is the cheapest. */
export const HELPERS = /** @type {const} */ ([
  { parameters: 1, body: touchCache() },
  { parameters: 2, body: readDevice() },
  { parameters: 2, body: writeDevice() },
]);
const [TOUCH_CACHE, READ_DEVICE, WRITE_DEVICE] = [0, 1, 2];
export const DISPATCH = /** @type {const} */ ({ parameters: 1, body: dispatch() });

/** @param {Value} cycles */
export const spend = (cycles) => left.set(w.subtract(left, cycles));

/** Leaves the block. @param {Value} target */
export const jump = (target) => [registers[15].set(target), w.leave(left)];

/** Must open an instruction that may `handOver`. */
export const markStart = leftBefore.set(left);

/** Leaves an instruction, which has changed nothing yet, to rp2040js. @param {number} pc */
export const handOver = (pc) => [
  w.word(AT.handedOver).set(w.subtract(leftBefore, left)),
  registers[15].set(pc),
  w.leave(leftBefore),
];

/** @param {number} at */
export const cacheLine = (at) => at >>> CACHE.lineBits;

/** The cache's part in a read from a known address. @param {number} at */
export function touch(at) {
  if (offsetOf(at) < FLASH.offset) return [];
  const newest = w.word(CACHE.offset + 8 * (cacheLine(at) % CACHE.sets));
  return w.when(w.differ(newest, cacheLine(at)), spend(w.call(TOUCH_CACHE, at)));
}

/** Sets `offset` to a device's answer. The cycle that memory takes is counted already. @param {number} pc */
export const askDevice = (pc) => [
  offset.set(w.call(READ_DEVICE, address, leftBefore)),
  w.when(w.equal(offset, NOT_HERE), handOver(pc)),
  spend(w.subtract(offset, 1)),
  offset.set(AT.loaded),
];

/** Sets `offset` for reading `span` bytes at `address`. @param {number} span @param {Code[]} elsewhere */
export function locateRead(span, elsewhere) {
  const words = Array.from({ length: Math.ceil(span / 4) }, (_, n) => w.add(address, 4 * n));
  return w.when(within(RAM, address, span), offset.set(offsetIn(RAM, address)), [
    w.when(
      within(FLASH, address, span),
      [offset.set(offsetIn(FLASH, address)), words.map((at) => spend(w.call(TOUCH_CACHE, at)))],
      w.when(within(ROM, address, span), offset.set(offsetIn(ROM, address)), elsewhere),
    ),
  ]);
}

/** The same for what must be RAM. @param {number} pc @param {number} span */
export const locateInRam = (pc, span) => [
  w.when(w.isZero(within(RAM, address, span)), handOver(pc)),
  offset.set(offsetIn(RAM, address)),
];

/**
 * A store to `address`, with the bus's cycle.
 * @param {number} pc @param {number} size @param {Value} value
 */
export const write = (pc, size, value) =>
  w.when(
    within(RAM, address, size),
    [w.store(size, offsetIn(RAM, address), value), spend(1)],
    w.when(
      w.isZero(w.call(WRITE_DEVICE, address, w.and(value, 2 ** (8 * size) - 1))),
      handOver(pc),
    ),
  );
