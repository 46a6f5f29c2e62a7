// The board's USB console, served to one host at a time on the loopback address.
import { once } from 'node:events';
import net from 'node:net';
import { StringDecoder } from 'node:string_decoder';
import { USBCDC } from './rp2040js.mjs';

const KEPT = 64 * 1024;

export class Console {
  printed = '';
  #decoder = new StringDecoder();
  #typed = Buffer.alloc(0);
  /** What no host has been sent yet. Like a serial port's buffer, it waits for the next one. */
  #unread = Buffer.alloc(0);
  /** @type {net.Socket | null} */
  #host = null;
  /** @type {InstanceType<typeof USBCDC> | null} */
  #usb = null;

  /** @param {number} port 0 for any that is free. */
  async listen(port) {
    const server = net.createServer((socket) => this.#accept(socket)).listen(port, '127.0.0.1');
    await once(server, 'listening');
    return /** @type {net.AddressInfo} */ (server.address()).port;
  }

  /** @param {import('./chip.mjs').Chip} chip */
  plugInto(chip) {
    this.#host?.destroy();
    this.#host = null;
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
    if (this.#unread.length && this.#host?.bytesRead) {
      this.#host.write(this.#unread);
      this.#unread = Buffer.alloc(0);
    }
  }

  /** @param {net.Socket} socket */
  #accept(socket) {
    this.#host?.destroy();
    this.#host = socket.setNoDelay();
    socket.on('data', (bytes) => this.type(bytes));
    socket.on('error', () => socket.destroy());
    socket.on('close', () => {
      if (this.#host === socket) this.#host = null;
    });
  }
}
