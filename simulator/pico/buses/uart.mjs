// One of the chip's two UARTs, whose bytes take the time that its baud rate gives them.

const BITS_PER_BYTE = 10; // With a start and a stop bit.
const FIFO_BYTES = 32;
const FLAGS = 0x18;
const [BUSY, TX_FULL, TX_EMPTY] = [1 << 3, 1 << 5, 1 << 7];
const BAUD_TOLERANCE = 0.04;

export class Uart {
  /** Where sent bytes go. @type {(byte: number, baud: number) => void} */
  onByte = () => {};
  /** @type {number[]} */
  #outgoing = [];
  /** @type {number[]} */
  #incoming = [];
  #chip;
  #uart;

  /** @param {import('../chip.mjs').Chip} chip @param {number} number */
  constructor(chip, number) {
    const uart = chip.mcu.uart[number];
    this.#chip = chip;
    this.#uart = uart;
    uart.onByte = (byte) =>
      this.#enqueue(this.#outgoing, byte, (sent) => this.onByte(sent, uart.baudRate));
    const read = uart.readUint32.bind(uart);
    uart.readUint32 = (offset) => {
      const waiting = this.#outgoing.length;
      if (offset !== FLAGS || !waiting) return read(offset);
      return (read(offset) & ~TX_EMPTY) | BUSY | (waiting > FIFO_BYTES ? TX_FULL : 0);
    };
  }

  /** A byte at another rate, or one that nobody listens for, is lost. @param {number} byte */
  receive(byte, baud = this.#uart.baudRate) {
    const uart = this.#uart;
    if (uart.enabled && Math.abs(baud / uart.baudRate - 1) < BAUD_TOLERANCE) {
      this.#enqueue(this.#incoming, byte, (arrived) => uart.feedByte(arrived));
    }
  }

  /** @param {number[]} queue @param {number} byte @param {(byte: number) => void} deliver */
  #enqueue(queue, byte, deliver) {
    const cycles = (BITS_PER_BYTE * this.#chip.mcu.clkSys) / this.#uart.baudRate;
    const next = () =>
      this.#chip.afterCycles(cycles, () => {
        deliver(queue.splice(0, 1)[0]);
        if (queue.length) next();
      });
    if (queue.push(byte) === 1) next();
  }
}
