// The package is in a cache folder on NODE_PATH, which `require` searches and `import` does not.
import { createRequire } from 'node:module';

/** @type {typeof import('rp2040js')} */
const rp2040js = createRequire(import.meta.url)('rp2040js');

export const { GPIOPinState, Simulator, USBCDC } = rp2040js;
