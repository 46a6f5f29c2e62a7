// An analogue thumb stick: two potentiometers on ADC pins, low at the left and at the top.
import { DIRECTIONS, lean, note } from '../directions.mjs';

const FIRST_ADC_PIN = 26;
const [CENTRE, TRAVEL] = [1980, 1900]; // Of 4096. A real one is neither centred nor reaches its ends.

/**
 * @param {import('../chip.mjs').Chip} chip
 * @param {{x_pin: string, y_pin: string, invert_x: boolean, invert_y: boolean}} keys
 * @returns {import('../bench.mjs').Part}
 */
export default function stick(chip, keys) {
  const held = new Set();
  function setVoltages() {
    for (const axis of /** @type {const} */ (['x', 'y'])) {
      const channel = chip.pin(keys[`${axis}_pin`]).index - FIRST_ADC_PIN;
      const sign = keys[`invert_${axis}`] ? -1 : 1;
      chip.mcu.adc.channelValues[channel] = CENTRE + sign * TRAVEL * lean(held)[axis];
    }
  }
  setVoltages();
  return {
    buttons: DIRECTIONS,
    hold: (button, down) => {
      note(held, button, down);
      setVoltages();
    },
  };
}
