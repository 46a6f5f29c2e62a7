// The benches of one process, whose clocks are kept in step with each other and with ours.
import { setImmediate, setTimeout } from 'node:timers/promises';

export const SLICE_MS = 2;
const FORGIVEN_MS = 50;
const SHORTEST_SLEEP_MS = 5;

export class Room {
  /** @type {import('./bench.mjs').Bench[]} */
  benches = [];
  ms = 0;
  #due = performance.now();
  #topSpeed;

  /** @param {number | null} topSpeed */
  constructor(topSpeed) {
    this.#topSpeed = topSpeed ?? Infinity;
  }

  /** Brings every bench to that time, lets the sockets be served, and sleeps if that was quick. */
  async advanceTo(ms = this.ms + SLICE_MS) {
    for (const bench of this.benches) bench.runUntil(ms);
    const now = performance.now();
    // Time that was lost is not made up in a rush, during which a host would seem silent.
    this.#due = Math.max(this.#due + (ms - this.ms) / this.#topSpeed, now - FORGIVEN_MS);
    this.ms = ms;
    await (this.#due > now + SHORTEST_SLEEP_MS ? setTimeout(this.#due - now) : setImmediate());
  }
}
