// Answers process.py: [number, method, ...arguments] in, {number, value or refusal} out.
import { once } from 'node:events';
import readline from 'node:readline';
import v8 from 'node:v8';
import { Bench, Refusal } from './bench.mjs';

/** @type {[number, keyof Bench, ...any[]][]} */
const calls = [];
const input = readline.createInterface({ input: process.stdin });
input.on('line', (line) => calls.push(JSON.parse(line)));
input.on('close', () => process.exit());
process.on('SIGINT', () => {}); // Ctrl-C is for Python, which may still want the nvm.
console.warn = () => {}; // rp2040js reports each register that it lacks.
// By default V8 optimises thousands of translated blocks that never repay it.
v8.setFlagsFromString('--wasm-tiering-budget=50000000');

await once(input, 'line');
const setup = calls[0][2];
const bench = await Bench.build(setup);
for (;;) {
  const call = calls.shift();
  if (!call) {
    await (setup.running ? bench.wait() : once(input, 'line'));
    continue;
  }
  const [number, method, ...rest] = call;
  try {
    const value = await Reflect.apply(bench[method], bench, rest);
    console.log(JSON.stringify({ number, value }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    console.log(JSON.stringify({ number, refusal: error.message }));
  }
}
