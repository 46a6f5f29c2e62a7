// The registers that CircuitPython uses millions of times a second: the pins, while it scans a
// panel; the timer, while it waits; and the divider. Translated code reaches them without leaving.
import { AT } from './memory.mjs';
import * as w from './wasm.mjs';

/** @typedef {import('./wasm.mjs').Code} Code @typedef {import('./wasm.mjs').Value} Value */

export const SIO = 0xd0000000;
/** Offsets in SIO. The divider lives here alone, and rp2040js is pointed at it. */
export const DIVIDER = { first: 0x60, last: 0x78 };
export const NS_PER_CYCLE = 8; // 125 MHz
export const NOT_HERE = -1;

const [GPIO_SET, GPIO_CLEAR, GPIO_TOGGLE, GPIO_END] = [0x14, 0x18, 0x1c, 0x20].map((n) => SIO + n);
const [DIVIDEND, DIVISOR, SIGNED_DIVIDEND, SIGNED_DIVISOR] = [0x60, 0x64, 0x68, 0x6c].map(
  (n) => SIO + n,
);
const [QUOTIENT, REMAINDER, STATUS] = [0x70, 0x74, 0x78].map((n) => SIO + n);
const [READY, DIRTY] = [1, 2];
const [TIME_HIGH, TIME_LOW] = [0x40054024, 0x40054028];
const SIO_CYCLES = 0;
const APB_CYCLES = 3;

const [dividend, divisor, quotient, remainder, status] = [0, 4, 8, 12, 16].map((n) =>
  w.word(AT.divider + n),
);
const at = w.local(0);
/** @type {(...addresses: number[]) => Code[]} */
const isAt = (...addresses) =>
  addresses.map((one) => w.equal(at, one)).reduce((a, b) => w.or(a, b));

/** (address, cycles left) => the bus's cycles, with the word put at AT.loaded; or NOT_HERE. */
export function readDevice() {
  const [left, micros] = [1, 2].map(w.local);
  /** @type {(value: Value, cycles: number) => Code[]} */
  const give = (value, cycles) => [w.word(AT.loaded).set(value), w.leave(cycles)];
  const nanos = w.subtract(w.word(AT.nanosAtEnd), w.multiply(left, NS_PER_CYCLE));
  const wrapped = w.below(micros, w.word(AT.microsLow));
  return [
    w.when(isAt(TIME_LOW, TIME_HIGH), [
      micros.set(w.add(w.word(AT.microsLow), w.divide(nanos, 1000))),
      give(w.choose(isAt(TIME_LOW), micros, w.add(w.word(AT.microsHigh), wrapped)), APB_CYCLES),
    ]),
    w.when(isAt(QUOTIENT), [status.set(w.and(status, ~DIRTY)), give(quotient, SIO_CYCLES)]),
    w.when(isAt(REMAINDER), give(remainder, SIO_CYCLES)),
    w.when(isAt(STATUS), give(status, SIO_CYCLES)),
    w.when(isAt(DIVIDEND, SIGNED_DIVIDEND), give(dividend, SIO_CYCLES)),
    w.when(isAt(DIVISOR, SIGNED_DIVISOR), give(divisor, SIO_CYCLES)),
    w.leave(NOT_HERE),
  ];
}

/** (address, value) => whether it has been written. A pin that is watched has not. */
export function writeDevice() {
  const [value, pins] = [1, 2].map(w.local);
  const outputs = w.word(AT.outputs);
  /** @type {(end: number, levels: Value) => Code[]} */
  const change = (end, levels) => w.when(w.below(at, end), [outputs.set(levels), w.leave(1)]);
  /** @type {(whole: Value, rest: Value) => Code[]} */
  const answer = (whole, rest) => [quotient.set(whole), remainder.set(rest), w.leave(1)];
  return [
    w.when(w.below(w.subtract(at, GPIO_SET), GPIO_END - GPIO_SET), [
      pins.set(w.and(w.shiftLeft(value, w.shiftLeft(at, 3)), 0x3fffffff)),
      w.when(w.and(pins, w.word(AT.watched)), w.leave(0)),
      change(GPIO_CLEAR, w.or(outputs, pins)),
      change(GPIO_TOGGLE, w.and(outputs, w.xor(pins, -1))),
      change(GPIO_END, w.xor(outputs, pins)),
    ]),
    w.when(w.notBelow(w.subtract(at, DIVIDEND), STATUS - DIVIDEND), w.leave(0)),
    status.set(READY | DIRTY),
    w.when(isAt(QUOTIENT), answer(value, remainder)),
    w.when(isAt(REMAINDER), answer(quotient, value)),
    w.when(isAt(DIVIDEND, SIGNED_DIVIDEND), dividend.set(value), divisor.set(value)),
    w.when(w.isZero(divisor), answer(w.choose(dividend, -1, 1), dividend)),
    w.when(
      isAt(DIVIDEND, DIVISOR),
      answer(w.divide(dividend, divisor), w.modulo(dividend, divisor)),
    ),
    // WebAssembly traps on the least integer divided by -1.
    w.when(w.equal(divisor, -1), answer(w.subtract(0, dividend), 0)),
    answer(w.divideSigned(dividend, divisor), w.moduloSigned(dividend, divisor)),
  ];
}
