// What the chip sends over hardware SPI, at the speed that it has set.

const FUNCTION_SPI = 1;

/**
 * Reports each bit that a part would take in on a rising clock, first bit first.
 * @param {import('../chip.mjs').Chip} chip
 * @param {{clock_pin: string, data_pin: string}} keys
 * @param {(bit: number) => void} onBit
 */
export function listen(chip, keys, onBit) {
  const pins = [keys.clock_pin, keys.data_pin].map((pin) => chip.pin(pin));
  const controller = chip.mcu.spi[(pins[0].index >> 3) & 1];
  controller.onTransmit = (value) => {
    const { dataBits, clockFrequency, spiMode } = controller;
    chip.afterCycles((dataBits * chip.mcu.clkSys) / clockFrequency, () => {
      // In its two other modes the data changes as the clock rises.
      const readable = spiMode % 2 === 0;
      if (readable && pins.every((pin) => pin.functionSelect === FUNCTION_SPI)) {
        for (let bit = dataBits - 1; bit >= 0; bit--) onBit((value >> bit) & 1);
      }
      controller.completeTransmit(0);
    });
  };
}
