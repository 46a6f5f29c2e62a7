// A port on the loopback address that serves one host at a time: the last to connect.
import { once } from 'node:events';
import net from 'node:net';
import { Refusal } from './refusal.mjs';

export class Loopback {
  /** @type {net.Socket | null} */
  host = null;

  /** @param {number} port 0 for any that is free. @param {(bytes: Buffer) => void} onData */
  async listen(port, onData) {
    const server = net.createServer((socket) => {
      this.hangUp();
      this.host = socket.setNoDelay();
      socket.on('data', onData).on('error', () => socket.destroy());
      socket.on('close', () => this.host === socket && this.hangUp());
    });
    await once(server.listen(port, '127.0.0.1'), 'listening').catch((error) => {
      throw new Refusal(`cannot listen on port ${port} (${error.code}); choose another`);
    });
    return /** @type {net.AddressInfo} */ (server.address()).port;
  }

  hangUp() {
    this.host?.destroy();
    this.host = null;
  }
}
