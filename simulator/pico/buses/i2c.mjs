// An I2C bus on two pins, at the speed that the chip has set. Several parts may share one.

const FUNCTION_I2C = 3;
const BITS_PER_BYTE = 9; // With the acknowledgement.
const READ = 1;

/**
 * @typedef {object} Device
 * @property {(bytes: number[]) => void} write All the bytes of one transfer, when it ends.
 * @property {() => number[]} read What it answers to a transfer that begins now.
 */

/** @typedef {{sda: string, scl: string, address: number, device: Device | null}} Socket */

/** @type {WeakMap<object, Socket[]>} */
const socketsOf = new WeakMap();

/**
 * Connects a part. Plugged in again after being pulled out, it starts afresh, as from power-on.
 * @template {Device} D
 * @param {import('../chip.mjs').Chip} chip
 * @param {{sda_pin: string, scl_pin: string, address: number}} keys
 * @param {() => D} powerOn
 */
export function connect(chip, { sda_pin: sda, scl_pin: scl, address }, powerOn) {
  const controller = chip.mcu.i2c[(chip.pin(sda).index >> 1) & 1];
  const sockets = socketsOf.get(controller) ?? serve(chip, controller);
  const socket = { sda, scl, address, device: /** @type {D | null} */ (null) };
  sockets.push(socket);
  /** @param {boolean} plugged */
  function plug(plugged) {
    socket.device = plugged ? (socket.device ?? powerOn()) : null;
    // The pull-up resistors are on the parts, and CircuitPython checks for them.
    const pulledUp = sockets.some((other) => other.sda === sda && other.device);
    for (const pin of [sda, scl]) chip.drive(pin, pulledUp);
  }
  plug(true);
  return Object.assign(socket, { plug });
}

/** @param {import('../chip.mjs').Chip} chip @param {import('rp2040js').RPI2C} controller */
function serve(chip, controller) {
  /** @type {Socket[]} */
  const sockets = [];
  socketsOf.set(controller, sockets);
  /** @type {Socket | undefined} */
  let addressed;
  /** @type {number[]} */
  let written = [];
  /** @type {number[]} */
  let answer = [];
  /** @type {(bits: number, then: () => void) => void} */
  const after = (bits, then) =>
    chip.afterCycles(bits * (controller.sclHighPeriod + controller.sclLowPeriod), then);
  function endTransfer() {
    if (written.length) addressed?.device?.write(written);
    [addressed, written] = [undefined, []];
  }
  const reached = (/** @type {Socket} */ { sda, scl, device }) =>
    device && [sda, scl].every((pin) => chip.pin(pin).functionSelect === FUNCTION_I2C);

  controller.onStart = () => {
    endTransfer();
    after(1, () => controller.completeStart());
  };
  controller.onConnect = (address, mode) =>
    after(BITS_PER_BYTE, () => {
      addressed = sockets.find((socket) => socket.address === address && reached(socket));
      answer = (mode === READ && addressed?.device?.read()) || [];
      controller.completeConnect(Boolean(addressed));
    });
  controller.onWriteByte = (byte) =>
    after(BITS_PER_BYTE, () => {
      written.push(byte);
      controller.completeWrite(Boolean(addressed?.device));
    });
  controller.onReadByte = () =>
    after(BITS_PER_BYTE, () =>
      controller.completeRead((addressed?.device ? answer.shift() : null) ?? 255),
    );
  controller.onStop = () => {
    endTransfer();
    after(1, () => controller.completeStop());
  };
  paceWrites(controller);
  obeyReset(chip, controller);
  return sockets;
}

/**
 * CircuitPython releases a bus by resetting its controller, which rp2040js leaves enabled.
 * @param {import('../chip.mjs').Chip} chip @param {import('rp2040js').RPI2C} controller
 */
function obeyReset(chip, controller) {
  const [RESETS, I2C0_BIT, ENABLE] = [0x4000c, 3, 0x6c];
  const resets = chip.mcu.peripherals[RESETS];
  const bit = 1 << (I2C0_BIT + chip.mcu.i2c.indexOf(controller));
  const write = resets.writeUint32.bind(resets);
  resets.writeUint32 = (offset, value) => {
    if (offset === 0 && value & bit) controller.writeUint32(ENABLE, 0);
    write(offset, value);
  };
}

/**
 * The SDK waits for TX_EMPTY, which it sets to mean that the byte has left the wire. rp2040js
 * raises it as the byte begins, so a refusal of the last byte would go unnoticed.
 * @param {import('rp2040js').RPI2C} controller
 */
function paceWrites(controller) {
  const [RAW_INTERRUPTS, TX_EMPTY, TX_ABORT] = [0x34, 1 << 4, 1 << 6];
  const read = controller.readUint32.bind(controller);
  controller.readUint32 = (offset) => {
    const value = read(offset);
    if (offset !== RAW_INTERRUPTS) return value;
    return controller['busy'] && !(value & TX_ABORT) ? value & ~TX_EMPTY : value | TX_EMPTY;
  };
}
