// Just enough of WebAssembly's binary format to write functions of 32-bit integers as expressions.

/** @typedef {number | {[at: number]: Code, length: number}} Code Bytes, nested at will. */
/** @typedef {number | Code[]} Value Code that leaves a value, or a constant. */

const I32 = 0x7f;
const END = 0x0b;
const NO_RESULT = 0x40;

/** @param {number} n @returns {number[]} */
const unsigned = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...unsigned(n >>> 7)]);
/** @param {number} n @returns {number[]} */
const signed = (n) => (n >= -64 && n < 64 ? [n & 127] : [(n & 127) | 128, ...signed(n >> 7)]);
/** @param {Value} value */
const push = (value) => (typeof value === 'number' ? [0x41, signed(value | 0)] : value);

/** @param {Code} opcode @returns {(...operands: Value[]) => Code[]} */
const operator =
  (opcode) =>
  (...operands) => [operands.map(push), opcode];

export const isZero = operator(0x45);
export const equal = operator(0x46);
export const differ = operator(0x47);
export const less = operator(0x48);
export const below = operator(0x49); // Unsigned, as is `notBelow`.
export const notBelow = operator(0x4f);
export const add = operator(0x6a);
export const subtract = operator(0x6b);
export const multiply = operator(0x6c);
export const divideSigned = operator(0x6d);
export const divide = operator(0x6e);
export const moduloSigned = operator(0x6f);
export const modulo = operator(0x70);
export const and = operator(0x71);
export const or = operator(0x72);
export const xor = operator(0x73);
export const shiftLeft = operator(0x74);
export const shiftSigned = operator(0x75);
export const shiftRight = operator(0x76);
export const signedByte = operator(0xc0);
export const signedHalf = operator(0xc1);
export const leave = operator(0x0f);
/** @type {(condition: Value, yes: Value, no: Value) => Code[]} */
export const choose = (condition, yes, no) => operator(0x1b)(yes, no, condition);

/** @type {(index: number, ...operands: Value[]) => Code[]} */
export const call = (index, ...operands) => operator([0x10, unsigned(index)])(...operands);
/** @type {(entry: Value, operand: Value) => Code[]} */
export const callFromTable = (entry, operand) => operator([0x11, 1, 0])(operand, entry);

/** @type {(size: number, address: Value) => Code[]} */
export const load = (size, address) =>
  operator([size === 4 ? 0x28 : size === 2 ? 0x2f : 0x2d, 0, 0])(address);
/** @type {(size: number, address: Value, value: Value) => Code[]} */
export const store = (size, address, value) =>
  operator([size === 4 ? 0x36 : size === 2 ? 0x3b : 0x3a, 0, 0])(address, value);

/** @typedef {Code[] & {set: (value: Value) => Code[]}} Variable As a Value, it is read. */
/** @type {(index: number) => Variable} */
export const local = (index) => Object.assign([0x20, index], { set: operator([0x21, index]) });
/** @type {(address: number) => Variable} */
export const word = (address) =>
  Object.assign(load(4, address), { set: (/** @type {Value} */ v) => store(4, address, v) });

/** @type {(condition: Value, then: Code[], otherwise?: Code[]) => Code[]} */
export const when = (condition, then, otherwise) => [
  [push(condition), 0x04, NO_RESULT, then],
  otherwise ? [0x05, otherwise] : [],
  END,
];
/** A body that never falls off its end. @type {(...body: Code[]) => Code[]} */
export const loop = (...body) => [0x03, NO_RESULT, body, END, 0x00];
/** Goes round the loop again, from within `depth` levels of `when`. @param {number} depth */
export const repeat = (depth) => [0x0c, depth];

/** @param {Code} code @param {number[]} into */
function flatten(code, into = []) {
  if (typeof code === 'number') into.push(code);
  else for (let at = 0; at < code.length; at++) flatten(code[at], into);
  return into;
}

/** @param {Code[]} items */
const vector = (items) => [unsigned(items.length), items];
/** @param {Code} code */
const sized = (code) => vector(flatten(code));
/** @param {string} text */
const name = (text) => vector([...Buffer.from(text)]);

const LOCALS = 8;

/**
 * Compiles functions that each return one value. They call each other by their place in the list.
 * @param {{parameters: 1 | 2, body: Code}[]} functions
 * @param {{memory: WebAssembly.Memory, table?: WebAssembly.Table}} shared
 */
export function compile(functions, shared) {
  const types = [0, 1, 2].map((count) => [0x60, vector(Array(count).fill(I32)), 1, I32]);
  const imports = [
    [name('shared'), name('memory'), 0x02, 0, 0],
    ...(shared.table ? [[name('shared'), name('table'), 0x01, 0x70, 0, 0]] : []),
  ];
  const sections = {
    1: types,
    2: imports,
    3: functions.map(({ parameters }) => parameters),
    7: functions.map((_, index) => [name(String(index)), 0x00, unsigned(index)]),
    10: functions.map(({ body }) => sized([1, LOCALS, I32, body, END])),
  };
  const bytes = flatten([
    [...Buffer.from('\0asm\x01\0\0\0')],
    Object.entries(sections).map(([id, items]) => [Number(id), sized(vector(items))]),
  ]);
  const module = new WebAssembly.Module(Uint8Array.from(bytes));
  const { exports } = new WebAssembly.Instance(module, { shared });
  return /** @type {((...operands: number[]) => number)[]} */ (Object.values(exports));
}
