// The board's USB console.
import { StringDecoder } from 'node:string_decoder';
import { Loopback } from './loopback.mjs';
import { USBCDC } from './rp2040js.mjs';

const KEPT = 64 * 1024;

export class Console {
  printed = '';
  #decoder = new StringDecoder();
  #typed = Buffer.alloc(0);
  /** What no host has been sent yet. Like a serial port's buffer, it waits for the next one. */
  #unread = Buffer.alloc(0);
  #port = new Loopback();
  /** @type {InstanceType<typeof USBCDC> | null} */
  #usb = null;

  /** @param {number} port 0 for any that is free. */
  listen(port) {
    return this.#port.listen(port, (bytes) => this.type(bytes));
  }

  /** @param {import('./chip.mjs').Chip} chip */
  plugInto(chip) {
    this.#port.hangUp();
    this.#typed = this.#unread = Buffer.alloc(0);
    this.#usb = new USBCDC(chip.mcu.usbCtrl);
    this.#usb.onSerialData = (bytes) => {
      const chunk = Buffer.from(bytes);
      this.printed = (this.printed + this.#decoder.write(chunk)).slice(-KEPT);
      this.#unread = Buffer.concat([this.#unread, chunk]).subarray(-KEPT);
    };
  }

  /** @param {Buffer} bytes */
  type(bytes) {
    this.#typed = Buffer.concat([this.#typed, bytes]);
  }

  /** Passes on what has gathered in each direction. */
  pump() {
    const usb = this.#usb;
    let sent = 0;
    while (usb && sent < this.#typed.length && !usb.txFIFO.full) {
      usb.sendSerialByte(this.#typed[sent++]);
    }
    if (sent) this.#typed = this.#typed.subarray(sent);
    // Not before the host has spoken: pyserial empties its input as it opens a port.
    if (this.#unread.length && this.#port.host?.bytesRead) {
      this.#port.host.write(this.#unread);
      this.#unread = Buffer.alloc(0);
    }
  }
}
