// Translates the instructions from one address on, through branches, into one function.
import { cacheLine, handOver, jump, left, markStart, spend, touch } from './runtime.mjs';
import { isWide, translate } from './thumb.mjs';
import * as w from './wasm.mjs';

const LONGEST = 40;

/**
 * The function stops before the first instruction for which no cycle is left, so an interrupt
 * comes exactly where it would without translation.
 * @param {number} start
 * @param {(address: number) => number | null} opcodeAt Null where nothing may be translated.
 */
export function translateBlock(start, opcodeAt) {
  /** @type {import('./wasm.mjs').Code[]} */
  const body = [];
  const seen = new Set();
  /** @type {(target: import('./wasm.mjs').Value, depth: number) => import('./wasm.mjs').Code[]} */
  const goTo = (target, depth) => (target === start ? w.repeat(depth) : jump(target));
  /** @type {import('./wasm.mjs').Value} */
  let pc = start;
  let newestLine = -1; // Reading it again changes nothing in the cache.
  while (typeof pc === 'number' && !seen.has(pc) && seen.size < LONGEST) {
    seen.add(pc);
    body.push(w.when(w.less(left, 1), jump(pc)));
    const op = opcodeAt(pc);
    /** @type {import('./thumb.mjs').Instruction | null} */
    const instruction = op === null ? null : translate(op, opcodeAt(pc + 2) ?? 0, pc);
    if (op === null || !instruction) return w.loop(body, markStart, handOver(pc));
    /** @type {import('./thumb.mjs').Instruction} */
    const { code, cycles = 1, target, condition, unsure } = instruction;
    /** @type {number} */
    const next = pc + (isWide(op) ? 4 : 2);
    if (unsure) body.push(markStart);
    for (let at = pc; at < next; at += 2) {
      if (cacheLine(at) !== newestLine) body.push(touch(at));
      newestLine = cacheLine(at);
    }
    if (unsure) newestLine = -1;
    body.push(code, spend(cycles));
    if (condition && target !== undefined)
      body.push(w.when(condition, [spend(1), goTo(target, 1)]));
    pc = condition ? next : (target ?? next);
  }
  return w.loop(body, goTo(pc, 0));
}
