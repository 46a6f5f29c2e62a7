// A piezo on one pin. A note is a run of at least two periods of the same length.

const LOWEST_HZ = 20;
const SAME_PITCH = 0.02;
const KEPT = 10_000;

/**
 * @param {import('../chip.mjs').Chip} chip
 * @param {{pin: string}} keys
 * @returns {import('../bench.mjs').Part}
 */
export default function piezo(chip, { pin }) {
  /** @type {{start: number, end: number, periods: number}[]} */
  const runs = [];
  let previous = -Infinity;
  chip.watch(pin, (high) => {
    if (!high) return;
    const now = chip.nanos / 1e6;
    const period = now - previous;
    const run = runs.at(-1);
    const usual = run?.end === previous ? (run.end - run.start) / run.periods : NaN;
    if (run && Math.abs(period / usual - 1) < SAME_PITCH) {
      run.end = now;
      run.periods++;
    } else if (period <= 1000 / LOWEST_HZ) {
      if (runs.push({ start: previous, end: now, periods: 1 }) > KEPT) runs.shift();
    }
    previous = now;
  });
  return {
    notes: () =>
      runs
        .splice(0)
        .filter((run) => run.periods > 1)
        .map(({ start, end, periods }) => ({
          ms: Math.round(start),
          hz: Math.round((1000 * periods) / (end - start)),
          lasted: Math.round(end - start),
        })),
  };
}
