// Buttons that each join a pin to ground.

/**
 * @param {import('../chip.mjs').Chip} chip
 * @param {{wires: Record<string, string>}} keys
 * @returns {import('../bench.mjs').Part}
 */
export default function pins(chip, { wires }) {
  return { buttons: Object.keys(wires), hold: (button, down) => chip.drive(wires[button], !down) };
}
