// Translated code must leave the same registers, memory and time as rp2040js does.
import assert from 'node:assert/strict';
import test from 'node:test';
import { Chip } from '../../../simulator/pico/chip.mjs';
import { isWide } from '../../../simulator/pico/core/thumb.mjs';
import { Simulator } from '../../../simulator/pico/rp2040js.mjs';

const [FLASH, RAM, SIO] = [0x10000000, 0x20000000, 0xd0000000];
const SPIN = 0xe7fe; // A branch to itself.
const PROGRAM_BYTES = 64;
const EDGES = [0, 1, 2, 31, 32, 33, 255, 256, 0x7fffffff, 0x80000000, 0xffffffff];
const WIDE = [
  [0xf000, 0xf802],
  [0xf7ff, 0xfffa],
  [0xf3bf, 0x8f5f],
  [0xf3ef, 0x8210],
  [0xf381, 0x8810],
];
const ACCESSES = { readUint16: 2, readUint32: 4, writeUint16: 2, writeUint32: 4 };
console.warn = () => {};

let seed = 1;
function random(below) {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return Math.floor((seed / 2 ** 32) * below);
}
const pick = (choices) => choices[random(choices.length)];

function randomInstruction() {
  const op = pick([random(0xe800), random(0xe800), 0x4000 + random(0x800), 0xb000 + random(0xe00)]);
  if (random(20) === 0) return pick([...WIDE, [0xb672], [0xb662]]);
  if (op === 0x47f0) return [0xbf00]; // rp2040js gets BLX LR wrong.
  if (op >> 12 === 0xd) return [(op & 0xfdff) - (op & 255) + pick([1, 2, 0xfc])];
  return isWide(op) || op >> 8 === 0xbf || op >> 8 === 0xdd ? [0xbf00] : [op];
}

function randomValue() {
  const places = [RAM + 0x800 + 4 * random(64), FLASH + 0x180000 + 0x2000 * random(4)];
  return pick([pick(EDGES), random(2 ** 32), 4 * random(8), ...places, ...places, SIO, 0x40054000]);
}

/** Two chips with the programs in flash, of which the second has translated them. */
function twins(programs) {
  const flash = Uint16Array.from({ length: 1 << 20 }, (_, at) =>
    at < 0xc0000 ? SPIN : random(65536),
  );
  for (const [at, program] of programs.entries()) flash.set(program, (at * PROGRAM_BYTES) / 2);
  const chips = [0, 1].map(() => new Chip(new Uint8Array(16 << 10), new Uint8Array(flash.buffer)));
  for (const { mcu } of chips) mcu.flashView.setUint32 = () => {}; // No program rewrites another.
  for (const chip of chips) chip.romErase = chip.romProgram = -1;
  chips[0].translating = false;
  chips[1].translator.translate(programs.map((_, at) => FLASH + at * PROGRAM_BYTES));
  return chips;
}

function run(chip, program, registers, flags, cycles) {
  const { core, sram, sio, bootrom } = chip.mcu;
  bootrom.fill(0);
  core.registers.set([
    ...registers,
    RAM + 0x800,
    FLASH + 0x100001,
    FLASH + program * PROGRAM_BYTES,
  ]);
  Object.assign(core, flags, { interruptsUpdated: false, pendingSVCall: false, waiting: false });
  chip.runFor((8 * cycles) / 1e6);
  const memory = Buffer.from(sram.subarray(0, 0x1000)).toString('latin1');
  return [[...core.registers], core.APSR, core.PM, chip.nanos, sio.gpioValue, memory];
}

test('random programs give the same state at any cycle', () => {
  const programs = Array.from({ length: 3000 }, () =>
    Array.from({ length: 4 }, randomInstruction).flat(),
  );
  const [plain, fast] = twins(programs);
  let whollyTranslated = 0;
  for (const [name, size] of Object.entries(ACCESSES)) {
    const access = plain.mcu.core[name].bind(plain.mcu.core);
    // A real chip faults on an unaligned access, so there is nothing to compare.
    plain.mcu.core[name] = (at, value) => {
      fast.translating &&= at % size === 0;
      return access(at, value);
    };
  }
  fast.step = () => {
    fast.stepped = true;
    Chip.prototype.step.call(fast);
  };
  programs.forEach((program, at) => {
    for (const cycles of [1, 1 + random(8), 1 + random(8), 130]) {
      const registers = Array.from({ length: 13 }, randomValue);
      const flags = {
        ...pick([
          { N: true, Z: false },
          { N: false, Z: true },
          { N: false, Z: false },
        ]),
        C: !random(2),
        V: !random(2),
      };
      const about = `${program.map((op) => op.toString(16))} with ${registers.map((r) => r.toString(16))}`;
      [fast.stepped, fast.translating] = [false, true];
      const wanted = run(plain, at, registers, flags, cycles);
      assert.deepEqual(run(fast, at, registers, flags, cycles), wanted, about);
      whollyTranslated += !fast.stepped;
    }
  });
  assert.ok(whollyTranslated > programs.length, `only ${whollyTranslated} runs were translated`);
});

test('the divider answers as that of rp2040js', () => {
  const [ours, theirs] = [twins([])[0].mcu.sio, new Simulator().rp2040.sio];
  for (const dividend of EDGES) {
    for (const divisor of EDGES) {
      for (const first of [0x60, 0x68]) {
        const [got, wanted] = [ours, theirs].map((sio) => {
          sio.writeUint32(first, dividend);
          sio.writeUint32(first + 4, divisor);
          return [0x78, 0x74, 0x70, 0x78, 0x60, 0x64].map((at) => sio.readUint32(at) >>> 0);
        });
        assert.deepEqual(got, wanted, `${dividend} / ${divisor}`);
      }
    }
  }
});

test('translated code tells the listener of a pin', () => {
  const toggleForEver = [0x61c1, 0xe7fd]; // str r1, [r0, #GPIO_OUT_XOR]
  const [, chip] = twins([toggleForEver]);
  chip.mcu.writeUint32(0x40014004, 5); // GP0 belongs to SIO,
  chip.mcu.writeUint32(SIO + 0x24, 1); // and is an output.
  const levels = [];
  const stop = chip.watch('GP0', (high) => levels.push(high));
  run(chip, 0, [SIO, ...Array(12).fill(1)], {}, 112 + 9);
  stop();
  chip.runFor(1);
  assert.deepEqual(levels, [true, false, true]);
});
