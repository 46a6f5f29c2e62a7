// Buttons that each join a pin to ground.

/**
 * @param {import('../chip.mjs').Chip} chip
 * @param {Record<string, string>} keys Each button's pin.
 * @returns {import('../bench.mjs').Part}
 */
export default function pins(chip, keys) {
  return {
    buttons: Object.keys(keys).filter((key) => key !== 'kind'),
    hold: (button, down) => chip.drive(keys[button], !down),
  };
}
