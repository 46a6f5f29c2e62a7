// Where the chip's state lies in the memory that translated code and rp2040js share.
import { word } from './wasm.mjs';

/** @typedef {{address: number, size: number, offset: number}} Region */
export const ROM = { address: 0, size: 16 << 10, offset: 0 };
export const RAM = { address: 0x20000000, size: 264 << 10, offset: 0x10000 };
export const FLASH = { address: 0x10000000, size: 2 << 20, offset: 0x100000 };

export const REGISTERS = 0x4000;
export const AT = {
  result: 0x4040, // Its sign is the N flag, and it is zero for the Z flag.
  carry: 0x4044,
  overflow: 0x4048,
  masked: 0x404c, // PRIMASK
  pending: 0x4050, // Whether an interrupt may be waiting for PRIMASK to clear.
  outputs: 0x4054, // SIO's GPIO_OUT
  watched: 0x4058, // The pins that have a listener.
  handedOver: 0x405c, // -1, or the stall already run up by an instruction left to rp2040js.
  loaded: 0x4060, // What a device has just answered.
  microsLow: 0x4064, // The time at which the run began.
  microsHigh: 0x4068,
  nanosAtEnd: 0x406c, // From that microsecond until no cycle is left.
  divider: 0x4070, // Five words.
};
/** The flash cache's two lines for each set, the one last used first. */
export const CACHE = { offset: 0x6000, sets: 1024, lineBits: 3 };
/** Added to an instruction's offset, it gives where the number of its block is kept. */
export const BLOCK_NUMBERS = FLASH.offset + FLASH.size;
export const PAGES = (2 * BLOCK_NUMBERS) >> 16;

export const registers = Array.from({ length: 16 }, (_, n) => word(REGISTERS + 4 * n));

/** -1 for an address that is not plain memory. @param {number} address */
export function offsetOf(address) {
  const region = address >= RAM.address ? RAM : address >= FLASH.address ? FLASH : ROM;
  return address - region.address < region.size ? address - region.address + region.offset : -1;
}
