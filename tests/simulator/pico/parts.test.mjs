// Each model is worked through the chip's registers, as a program would work it.
import assert from 'node:assert/strict';
import test from 'node:test';
import { Uart } from '../../../simulator/pico/buses/uart.mjs';
import { Chip } from '../../../simulator/pico/chip.mjs';
import ht16k33 from '../../../simulator/pico/parts/ht16k33.mjs';
import hub75 from '../../../simulator/pico/parts/hub75.mjs';
import max7219 from '../../../simulator/pico/parts/max7219.mjs';
import miniGamepad from '../../../simulator/pico/parts/mini-gamepad.mjs';
import nunchuk from '../../../simulator/pico/parts/nunchuk.mjs';
import piezo from '../../../simulator/pico/parts/piezo.mjs';
import stick from '../../../simulator/pico/parts/stick.mjs';
import ws2812 from '../../../simulator/pico/parts/ws2812.mjs';

const [SPI, I2C, SIO] = [1, 3, 5];
const BUS = { sda_pin: 'GP4', scl_pin: 'GP5' };

/** A chip that sleeps, with its pins given to those functions. */
function bench(functions = {}) {
  const chip = new Chip(new Uint8Array(16 << 10), Uint8Array.of(0x30, 0xbf, 0xfd, 0xe7));
  const write = (address, value) => chip.mcu.writeUint32(address, value);
  for (let pin = 0; pin < 26; pin++) write(0x40014004 + 8 * pin, functions[pin] ?? SIO);
  write(0xd0000020, 0x3ffffff);
  const set = (pin, high) => write(high ? 0xd0000014 : 0xd0000018, 1 << pin);
  const pulse = (pin, highNanos = 0, lowNanos = 0) => {
    set(pin, true);
    chip.clock.tick(highNanos);
    set(pin, false);
    chip.clock.tick(lowNanos);
  };
  return { chip, write, set, pulse, read: (address) => chip.mcu.readUint32(address) };
}

/** Transfers on I2C0, which give null when nothing acknowledges. */
function i2cBench() {
  const { chip, write, read } = bench({ 4: I2C, 5: I2C });
  write(0x4004406c, 1);
  function transfer(address, commands) {
    write(0x40044004, address);
    for (const [at, command] of commands.entries()) {
      write(0x40044010, command | (at === commands.length - 1 ? 0x200 : 0));
    }
    chip.runFor(1);
    if (read(0x40044080)) return null;
    return Array.from({ length: read(0x40044078) }, () => read(0x40044010) & 255);
  }
  return {
    chip,
    send: (address, ...bytes) => transfer(address, bytes),
    fetch: (address, count) => transfer(address, Array(count).fill(0x100)),
  };
}

/** Each lit LED as "x,y=r,g,b". */
function lit(part, width) {
  const rgb = part.picture();
  return Array.from({ length: rgb.length / 3 }, (_, at) => [at, rgb.subarray(3 * at, 3 * at + 3)])
    .filter(([, colour]) => colour.some(Boolean))
    .map(([at, colour]) => `${at % width},${Math.floor(at / width)}=${colour}`);
}

const tile = (x, y, width, height, turn = 0) => ({ x, y, width, height, turn });
const names = (first, count) => Array.from({ length: count }, (_, n) => `GP${first + n}`);

test('a HUB75 LED is as bright as its share of the time, on stacked panels too', () => {
  const { chip, set, pulse } = bench();
  const panel = hub75(chip, {
    ...{ width: 4, height: 8, tiles: [tile(0, 0, 4, 4), tile(0, 4, 4, 4, 180)] },
    ...{ rgb_pins: names(0, 6), address_pins: ['GP6'], colour_order: 'RBG' },
    ...{ clock_pin: 'GP11', latch_pin: 'GP12', output_enable_pin: 'GP13' },
  });
  assert.deepEqual(lit(panel, 4), [], 'it is dark unless scanned');
  let step = 0;
  (function scan() {
    const [address, plane] = [(step >> 1) & 1, step++ & 1];
    set(13, true);
    for (let sent = 0; sent < 8; sent++) {
      set(0, address === 1 && sent === 6 && plane === 0);
      set(4, address === 0 && sent === 0);
      pulse(11);
    }
    pulse(12);
    set(6, address);
    set(13, false);
    chip.afterCycles(1000 << plane, scan);
  })();
  assert.deepEqual(lit(panel, 4), ['2,1=85,0,0', '3,5=0,0,255']);
});

test('a WS2812 chain shows a frame after a pause, with white added to the colours', () => {
  const { chip, pulse } = bench();
  const layout = { width: 2, height: 2, tiles: [tile(0, 0, 2, 2, 90)], serpentine: true };
  const chain = ws2812(chip, { ...layout, pin: 'GP0', colour_order: 'GRBW' });
  for (const byte of [1, 2, 3, 0, 0, 0, 0, 0, 0, 250, 0, 9]) {
    for (let bit = 7; bit >= 0; bit--) pulse(0, ...((byte >> bit) & 1 ? [800, 450] : [400, 850]));
  }
  assert.deepEqual(lit(chain, 2), []);
  chip.runFor(1);
  assert.deepEqual(lit(chain, 2), ['1,0=2,1,3', '0,1=255,9,9']);
});

test('the first word sent goes to the furthest MAX7219, which must be set up', () => {
  const { chip, write, pulse } = bench({ 2: SPI, 3: SPI });
  const panel = max7219(chip, {
    ...{ width: 16, height: 8, tiles: [tile(8, 0, 8, 8), tile(0, 0, 8, 8, 90)] },
    ...{ clock_pin: 'GP2', data_pin: 'GP3', cs_pin: 'GP5', led_colour: 0xff0000 },
  });
  write(0x4003c000, 7);
  write(0x4003c010, 124);
  function send(register, far, near = far) {
    for (const byte of [register, far, register, near]) write(0x4003c008, byte);
    chip.runFor(1);
    pulse(5);
  }
  for (let digit = 1; digit <= 8; digit++) send(digit, 0);
  send(2, 0x80, 0x01);
  send(10, 15, 0);
  send(11, 7);
  assert.deepEqual(lit(panel, 16), [], 'it starts shut down');
  send(12, 1);
  assert.deepEqual(lit(panel, 16), ['6,0=255,0,0', '15,1=8,0,0']);
});

test('an HT16K33 needs its oscillator and its display on, and forgets when pulled out', () => {
  const { chip, send } = i2cBench();
  const panel = ht16k33(chip, {
    ...{ width: 16, height: 8, tiles: [tile(0, 0, 16, 8)], led_colour: 0xff },
    ...{ ...BUS, address: 0x70, model: '16x8 backpack' },
  });
  send(0x70, 0, 0, 0, 0, 2, 0, 0, 0, 0);
  send(0x70, 8, ...Array(8).fill(0));
  send(0x70, 0x81);
  assert.deepEqual(lit(panel, 16), []);
  send(0x70, 0x21);
  assert.deepEqual(lit(panel, 16), ['9,1=0,0,255']);
  assert.equal(send(0x71, 0x21), null);
  panel.plug(false);
  panel.plug(true);
  assert.deepEqual(lit(panel, 16), []);
});

test('the Mini Gamepad samples at the write, and remembers a tap', () => {
  const { chip, send, fetch } = i2cBench();
  const pad = miniGamepad(chip, { ...BUS, address: 0x50 });
  const ask = (module, register, count) => send(0x50, module, register) && fetch(0x50, count);
  for (const register of [3, 11, 5, 8]) send(0x50, 1, register, 0, 1, 0, 0x67);
  send(0x50, 1, 4);
  pad.hold('a', true);
  assert.deepEqual(fetch(0x50, 4), [0, 1, 0, 0x67]);
  assert.deepEqual(ask(1, 4, 4), [0, 1, 0, 0x47]);
  pad.hold('b', true);
  pad.hold('b', false);
  assert.deepEqual([ask(1, 10, 4)[3], ask(1, 10, 4)[3]], [2, 0]);
  pad.hold('left', true);
  assert.deepEqual([...ask(9, 0x15, 2), ...ask(9, 0x16, 2)], [3, 255, 2, 0]);
  pad.plug(false);
  assert.equal(ask(1, 4, 4), null);
  pad.plug(true);
  assert.deepEqual(ask(1, 4, 4), [0, 0, 0, 0], 'it has lost its pull-ups');
});

test('a Nunchuk answers only after its set-up, and shares its bus', () => {
  const { chip, send, fetch } = i2cBench();
  const pad = nunchuk(chip, { ...BUS, address: 0x52 });
  const other = miniGamepad(chip, { ...BUS, address: 0x50 });
  const sample = () => send(0x52, 0) && fetch(0x52, 6);
  assert.deepEqual(sample(), Array(6).fill(255));
  send(0x52, 0xf0, 0x55);
  pad.hold('up', true);
  pad.hold('a', true);
  assert.deepEqual(sample(), [128, 224, 0x80, 0x80, 0xb3, 2]);
  pad.plug(false);
  assert.equal(chip.pin('GP4').rawInputValue, true, "the other part's pull-ups remain");
  other.plug(false);
  assert.equal(chip.pin('GP4').rawInputValue, false);
});

test('a thumb stick moves its two voltages', () => {
  const { chip } = bench();
  const part = stick(chip, { x_pin: 'GP27', y_pin: 'GP26', invert_x: false, invert_y: true });
  part.hold('left', true);
  part.hold('up', true);
  assert.deepEqual(chip.mcu.adc.channelValues.slice(0, 2), [3880, 80]);
});

test('a piezo tells notes apart by pitch and by silence', () => {
  const { chip, pulse } = bench();
  const part = piezo(chip, { pin: 'GP22' });
  for (const [hz, pause] of [
    [500, 0],
    [1000, 1e8],
    [1000, 0],
  ]) {
    for (let n = 0; n < hz / 10; n++) pulse(22, 5e8 / hz, 5e8 / hz);
    chip.clock.tick(pause);
  }
  const heard = part.notes().map(({ ms, hz, lasted }) => `${ms}: ${hz} for ${lasted}`);
  assert.deepEqual(heard, ['0: 500 for 100', '100: 1000 for 99', '300: 1000 for 99']);
  assert.deepEqual(part.notes(), []);
});

test('a UART takes its time, fills up, and hears only its own rate', () => {
  const { chip, write, read } = bench();
  const uart = new Uart(chip, 0);
  write(0x40034024, 781); // 10,000 baud: a byte each millisecond.
  write(0x40034030, 0x301);
  uart.onByte = (byte, baud) => uart.receive(byte, byte === 1 ? 2 * baud : baud);
  for (let byte = 0; byte < 33; byte++) write(0x40034000, byte);
  assert.ok(read(0x40034018) & 0x20);
  chip.runFor(4.5);
  const heard = [];
  while (!(read(0x40034018) & 0x10)) heard.push(read(0x40034000));
  assert.deepEqual(heard, [0, 2, 3].slice(0, heard.length));
  assert.ok(heard.length >= 2);
});

test('a core that sleeps with an interrupt pending and masked wakes at once', () => {
  const { chip } = bench();
  const { core } = chip.mcu;
  Object.assign(core, { PM: true, enabledInterrupts: 1, pendingInterrupts: 1 });
  chip.mcu.flash.set([0x2a, 0x20, 0xfe, 0xe7], 2); // movs r0, #42, after the WFI
  chip.runFor(0.01);
  assert.equal(core.registers[0], 42);
});
