// Answers process.py: [number, bench, method, ...arguments] in, {number, value or refusal} out.
import { once } from 'node:events';
import readline from 'node:readline';
import v8 from 'node:v8';
import { Bench } from './bench.mjs';
import { Refusal } from './refusal.mjs';
import { Room } from './room.mjs';

/** @type {[number, number, keyof Bench, ...any[]][]} */
const calls = [];
const input = readline.createInterface({ input: process.stdin });
input.on('line', (line) => calls.push(JSON.parse(line)));
input.on('close', () => process.exit());
process.on('SIGINT', () => {}); // Ctrl-C is for Python, which may still want the nvm.
console.warn = () => {}; // rp2040js reports each register that it lacks.
// By default V8 optimises thousands of translated blocks that never repay it.
v8.setFlagsFromString('--wasm-tiering-budget=50000000');

const { running, topSpeed } = JSON.parse(process.argv[2]);
const room = new Room(topSpeed);
/** @type {Bench[]} */
const benches = [];

/** @param {number} at @param {keyof Bench | 'build'} method @param {any[]} given */
async function answer(at, method, given) {
  if (method === 'build') return benches.push(await Bench.build(room, given[0])) - 1;
  const named = given.map((value) => (value?.bench === undefined ? value : benches[value.bench]));
  return Reflect.apply(benches[at][method], benches[at], named);
}

for (;;) {
  const call = calls.shift();
  if (!call) {
    await (running ? room.advanceTo() : once(input, 'line'));
    continue;
  }
  const [number, at, method, ...given] = call;
  try {
    console.log(JSON.stringify({ number, value: await answer(at, method, given) }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    console.log(JSON.stringify({ number, refusal: error.message }));
  }
}
