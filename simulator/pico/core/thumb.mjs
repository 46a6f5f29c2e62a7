// The Cortex-M0+ instructions that are common enough to translate, with rp2040js's cycle counts.
import { AT, offsetOf, registers as r } from './memory.mjs';
import {
  address,
  askDevice,
  handOver,
  locateInRam,
  locateRead,
  offset,
  scratch,
  touch,
  write,
} from './runtime.mjs';
import * as w from './wasm.mjs';

/** @typedef {import('./wasm.mjs').Code} Code @typedef {import('./wasm.mjs').Value} Value */
/** @typedef {import('./wasm.mjs').Variable} Variable */

/**
 * @typedef {object} Instruction
 * @property {Code[]} code
 * @property {number} [cycles] 1 unless given. A branch that has a condition costs 1 more if taken.
 * @property {Value} [target] Where it branches to.
 * @property {Value} [condition]
 * @property {boolean} [unsure] It may read flash, or turn out to need rp2040js.
 */

const [SP, LR, PC] = [13, 14, 15];
const PRIMASK = 16;
const [result, carry, overflow] = [AT.result, AT.carry, AT.overflow].map(w.word);
const [masked, pending] = [AT.masked, AT.pending].map(w.word);
const [x, y, z] = scratch;

/** @type {(value: number, low: number, count: number) => number} */
const bits = (value, low, count) => (value >> low) & ((1 << count) - 1);
/** @type {(value: number, count: number) => number} */
const signExtend = (value, count) => (value << (32 - count)) >> (32 - count);
/** @type {(value: Value, bit: Value) => Code[]} */
const bitOf = (value, bit) => w.and(w.shiftRight(value, bit), 1);
/** @param {Value} value */
const not = (value) => w.xor(value, -1);
/** @param {number} mask */
const listed = (mask) => r.filter((_, n) => (mask >> n) & 1);

/** Sets N and Z, and a register unless it is a test. @type {(to: Variable | null, value: Value) => Code[]} */
const assign = (to, value) => [z.set(value), result.set(z), to ? to.set(z) : []];

/** @type {(to: Variable | null, a: Value, b: Value, carryIn?: Value) => Code[]} */
const sum = (to, a, b, carryIn) => [
  [x.set(a), y.set(b), assign(to, carryIn ? w.add(w.add(x, y), carryIn) : w.add(x, y))],
  carry.set(
    carryIn ? w.shiftRight(w.or(w.and(x, y), w.and(w.or(x, y), not(z))), 31) : w.below(z, x),
  ),
  overflow.set(w.shiftRight(w.and(w.xor(x, z), w.xor(y, z)), 31)),
];

/** @type {(to: Variable | null, a: Value, b: Value) => Code[]} */
const difference = (to, a, b) => [
  [x.set(a), y.set(b), assign(to, w.subtract(x, y))],
  carry.set(w.notBelow(x, y)),
  overflow.set(w.shiftRight(w.and(w.xor(x, y), w.xor(x, z)), 31)),
];

/** @type {(op: number) => Code[]} */
function shiftByConstant(op) {
  const [to, kind, given] = [r[op & 7], bits(op, 11, 2), bits(op, 6, 5)];
  const from = r[bits(op, 3, 3)];
  if (kind === 0 && given === 0) return assign(to, from);
  const count = given || 32;
  const value = [
    w.shiftLeft(x, count),
    count === 32 ? 0 : w.shiftRight(x, count),
    w.shiftSigned(x, Math.min(count, 31)),
  ][kind];
  return [x.set(from), carry.set(bitOf(x, kind ? count - 1 : 32 - count)), assign(to, value)];
}

/**
 * Shifts by one less than the count, reads the carry, and shifts by the last place.
 * @type {(shift: typeof w.add, to: Variable, by: Variable) => Code[]}
 */
const shiftByRegister = (shift, to, by) => [
  [x.set(to), y.set(w.and(by, 255))],
  w.when(y, [
    x.set(w.choose(w.below(y, 33), shift(x, w.subtract(y, 1)), shift(shift(x, 31), 1))),
    carry.set(bitOf(x, shift === w.shiftLeft ? 31 : 0)),
    x.set(shift(x, 1)),
  ]),
  assign(to, x),
];

/** In the order of their opcodes. @type {(((d: Variable, m: Variable) => Code[]) | null)[]} */
const DATA_PROCESSING = [
  (d, m) => assign(d, w.and(d, m)),
  (d, m) => assign(d, w.xor(d, m)),
  (d, m) => shiftByRegister(w.shiftLeft, d, m),
  (d, m) => shiftByRegister(w.shiftRight, d, m),
  (d, m) => shiftByRegister(w.shiftSigned, d, m),
  (d, m) => sum(d, d, m, carry),
  (d, m) => sum(d, d, not(m), carry),
  null, // ROR
  (d, m) => assign(null, w.and(d, m)),
  (d, m) => difference(d, 0, m),
  (d, m) => difference(null, d, m),
  (d, m) => sum(null, d, m),
  (d, m) => assign(d, w.or(d, m)),
  (d, m) => assign(d, w.multiply(d, m)),
  (d, m) => assign(d, w.and(d, not(m))),
  (d, m) => assign(d, not(m)),
];

const signAgrees = w.equal(w.shiftRight(result, 31), overflow);
/** EQ, CS, MI, VS, HI, GE and GT. Each odd condition is the opposite of the one before it. */
const CONDITIONS = [
  w.isZero(result),
  carry,
  w.less(result, 0),
  overflow,
  w.choose(result, carry, 0),
  signAgrees,
  w.choose(result, signAgrees, 0),
];

/** @type {(pc: number, size: number, to: Variable, at: Value, extend?: typeof w.add) => Instruction} */
function load(pc, size, to, at, extend) {
  const value = w.load(size, offset);
  const code = [
    address.set(at),
    locateRead(size, size === 4 ? askDevice(pc) : handOver(pc)),
    to.set(extend ? extend(value) : value),
  ];
  return { code, cycles: 2, unsure: true };
}

/** @type {(pc: number, size: number, from: Variable, at: Value) => Instruction} */
const store = (pc, size, from, at) => ({
  code: [address.set(at), write(pc, size, from)],
  unsure: true,
});

/** @param {Variable[]} list */
const loadAll = (list) => list.map((to, n) => to.set(w.load(4, w.add(offset, 4 * n))));
/** @param {Variable[]} list */
const storeAll = (list) => list.map((from, n) => w.store(4, w.add(offset, 4 * n), from));

/** Puts a branch's target in `z`. A return from an interrupt is left to rp2040js. */
const returnTo = (/** @type {number} */ pc, /** @type {Value} */ value) => [
  z.set(w.and(value, ~1)),
  w.when(w.notBelow(z, 0xf0000000), handOver(pc)),
];

/** @type {(op: number, pc: number) => Instruction | null} */
function highRegisters(op, pc) {
  const [kind, d, m] = [bits(op, 8, 2), (op & 7) | (bits(op, 7, 1) << 3), bits(op, 3, 4)];
  if (m === PC) return null;
  if (kind === 3) {
    if (op & 7) return null;
    const link = op & 0x80 ? r[LR].set((pc + 2) | 1) : [];
    return { code: [returnTo(pc, r[m]), link], cycles: 2, target: z, unsure: true };
  }
  if (kind === 1) return d === PC ? null : { code: difference(null, r[d], r[m]) };
  const value = kind === 2 ? r[m] : w.add(d === PC ? pc + 4 : r[d], r[m]);
  if (d === PC) return { code: [], cycles: 2, target: w.and(value, ~1) };
  return { code: r[d].set(d === SP ? w.and(value, ~3) : value) };
}

/** @type {(op: number, pc: number) => Instruction | null} */
function miscellaneous(op, pc) {
  const [to, from, list] = [r[op & 7], r[bits(op, 3, 3)], listed(op & 255)];
  const extra = bits(op, 8, 1); // LR is pushed, or PC popped.
  const span = 4 * (list.length + extra);
  if (op >> 8 === 0xb0) return { code: r[SP].set(w.add(r[SP], (op & 0x80 ? -4 : 4) * (op & 127))) };
  if (op >> 8 === 0xb2) {
    const extended = [
      w.signedHalf(from),
      w.signedByte(from),
      w.and(from, 0xffff),
      w.and(from, 255),
    ];
    return { code: to.set(extended[bits(op, 6, 2)]) };
  }
  if (op >> 9 === 0b1011010) {
    const pushed = storeAll(extra ? [...list, r[LR]] : list);
    const code = [
      address.set(w.subtract(r[SP], span)),
      locateInRam(pc, span),
      pushed,
      r[SP].set(address),
    ];
    return { code, cycles: 1 + list.length, unsure: true };
  }
  if (op >> 9 === 0b1011110) {
    const code = [
      [address.set(r[SP]), locateInRam(pc, span)],
      extra ? returnTo(pc, w.load(4, w.add(offset, span - 4))) : [],
      [loadAll(list), r[SP].set(w.add(address, span))],
    ];
    return {
      code,
      cycles: 1 + list.length + 2 * extra,
      target: extra ? z : undefined,
      unsure: true,
    };
  }
  if (op === 0xb672) return { code: masked.set(1) };
  if (op === 0xb662) return { code: [w.when(pending, handOver(pc)), masked.set(0)], unsure: true };
  return op === 0xbf00 ? { code: [] } : null;
}

/** @type {(op: number, pc: number) => Instruction | null} */
function loadOrStoreMultiple(op, pc) {
  const [base, list] = [r[bits(op, 8, 3)], listed(op & 255)];
  const span = 4 * list.length;
  const loads = op & 0x800;
  const code = [
    address.set(base),
    loads
      ? [locateRead(span, handOver(pc)), loadAll(list)]
      : [locateInRam(pc, span), storeAll(list)],
    list.includes(base) ? [] : base.set(w.add(address, span)),
  ];
  return { code, cycles: 1 + list.length, unsure: true };
}

/** @type {(op: number, second: number, pc: number) => Instruction | null} */
function wide(op, second, pc) {
  if (op >> 11 === 0b11110 && (second & 0xd000) === 0xd000) {
    const sign = bits(op, 10, 1);
    const [i1, i2] = [13, 11].map((at) => 1 - (sign ^ bits(second, at, 1)));
    const distance =
      (sign << 24) | (i1 << 23) | (i2 << 22) | ((op & 1023) << 12) | ((second & 2047) << 1);
    return { code: r[LR].set((pc + 4) | 1), cycles: 3, target: pc + 4 + signExtend(distance, 25) };
  }
  const barrier = op === 0xf3bf && [0x8f4, 0x8f5, 0x8f6].includes(second >> 4);
  if (barrier) return { code: [], cycles: 3 };
  if (op === 0xf3ef && (second & 0xf0ff) === (0x8000 | PRIMASK) && bits(second, 8, 4) < SP) {
    return { code: r[bits(second, 8, 4)].set(masked), cycles: 3 };
  }
  if (op >> 4 === 0xf38 && second === (0x8800 | PRIMASK) && (op & 15) < SP) {
    const code = [w.when(pending, handOver(pc)), masked.set(w.and(r[op & 15], 1))];
    return { code, cycles: 3, unsure: true };
  }
  return null;
}

/** @param {number} op */
export const isWide = (op) => op >> 11 >= 0b11101;

/**
 * Null for an instruction that is left to rp2040js.
 * @type {(op: number, second: number, pc: number) => Instruction | null}
 */
export function translate(op, second, pc) {
  const [low, middle, high] = [0, 3, 6].map((at) => r[bits(op, at, 3)]);
  const [upper, byte, five] = [r[bits(op, 8, 3)], op & 255, bits(op, 6, 5)];
  const literal = (pc & ~3) + 4 + 4 * byte;
  const loadOrStore = op & 0x800 ? load : store;
  switch (op >> 12) {
    case 0x0:
    case 0x1: {
      if (op >> 11 !== 3) return { code: shiftByConstant(op) };
      const operand = op & 0x400 ? bits(op, 6, 3) : high;
      return { code: (op & 0x200 ? difference : sum)(low, middle, operand) };
    }
    case 0x2:
      return { code: op & 0x800 ? difference(null, upper, byte) : assign(upper, byte) };
    case 0x3:
      return { code: (op & 0x800 ? difference : sum)(upper, upper, byte) };
    case 0x4: {
      if (op & 0x800) {
        if (offsetOf(literal) < 0) return null;
        const code = [touch(literal), upper.set(w.load(4, offsetOf(literal)))];
        return { code, cycles: 2, unsure: true };
      }
      if (op & 0x400) return highRegisters(op, pc);
      const operation = DATA_PROCESSING[bits(op, 6, 4)];
      return operation && { code: operation(low, middle) };
    }
    case 0x5: {
      const kind = bits(op, 9, 3); // STR, STRH, STRB, LDRSB, LDR, LDRH, LDRB, LDRSH
      const [size, at] = [[4, 2, 1, 1, 4, 2, 1, 2][kind], w.add(middle, high)];
      const extend = kind === 3 ? w.signedByte : kind === 7 ? w.signedHalf : undefined;
      return kind < 3 ? store(pc, size, low, at) : load(pc, size, low, at, extend);
    }
    case 0x6:
      return loadOrStore(pc, 4, low, w.add(middle, 4 * five));
    case 0x7:
      return loadOrStore(pc, 1, low, w.add(middle, five));
    case 0x8:
      return loadOrStore(pc, 2, low, w.add(middle, 2 * five));
    case 0x9:
      return loadOrStore(pc, 4, upper, w.add(r[SP], 4 * byte));
    case 0xa:
      return { code: upper.set(op & 0x800 ? w.add(r[SP], 4 * byte) : literal) };
    case 0xb:
      return miscellaneous(op, pc);
    case 0xc:
      return loadOrStoreMultiple(op, pc);
    case 0xd: {
      const test = CONDITIONS[bits(op, 9, 3)];
      if (!test) return null;
      const condition = op & 0x100 ? w.isZero(test) : test;
      return { code: [], condition, target: pc + 4 + 2 * signExtend(byte, 8) };
    }
    default:
      if (isWide(op)) return wide(op, second, pc);
      return { code: [], cycles: 2, target: pc + 4 + 2 * signExtend(op, 11) };
  }
}
