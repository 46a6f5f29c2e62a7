// What was done to a chip's flash, from which follows what a power cut at any moment would leave.

/**
 * @typedef {object} Operation
 * @property {number} address
 * @property {Uint8Array} bytes What is there afterwards.
 * @property {boolean} erases
 */

export class FlashRecording {
  /** @type {Operation[]} */
  operations = [];
  #first;

  /** @param {Uint8Array} flash */
  constructor(flash) {
    this.#first = flash.slice();
  }

  /**
   * The flash when an operation had done a share of its work: either that many of its bytes, in
   * order, or that many of its bits, all over.
   * @param {number} index @param {number} share @param {boolean} scattered
   */
  cutDuring(index, share, scattered) {
    const flash = this.#first.slice();
    for (const { address, bytes } of this.operations.slice(0, index)) flash.set(bytes, address);
    const { address, bytes } = this.operations[index];
    const changing = [...bytes.keys()].filter((at) => flash[address + at] !== bytes[at]);
    let seed = index + 1;
    changing.forEach((at, place) => {
      for (let bit = 1; bit < 256; bit <<= 1) {
        seed = (seed * 48271) % 0x7fffffff;
        const done = scattered ? seed / 0x7fffffff < share : place < share * changing.length;
        if (done) flash[address + at] ^= (flash[address + at] ^ bytes[at]) & bit;
      }
    });
    return flash;
  }
}
