// A wheel or a touchpad over the LEDs, as the console's events.

const [UP, DOWN, LEFT, RIGHT, WHEEL] = [0, 1, 2, 3, 32]; // As in hal/buttons.py.
const NOTCH = 40; // In pixels. A touchpad sends many small steps, and a wheel one larger one.

/** @param {HTMLElement} body The case. @param {(event: number) => void} report */
export function watchWheel(body, report) {
  let [x, y] = [0, 0];
  /** @param {WheelEvent} event */
  const roll = (event) => {
    if (event.ctrlKey || !(event.target instanceof HTMLCanvasElement)) return; // Ctrl zooms.
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : NOTCH;
    x += unit * (event.deltaX + (event.shiftKey ? event.deltaY : 0));
    y += unit * (event.shiftKey ? 0 : event.deltaY);
    if (Math.abs(y) >= NOTCH) report(WHEEL + (y > 0 ? DOWN : UP));
    else if (Math.abs(x) >= NOTCH) report(WHEEL + (x > 0 ? RIGHT : LEFT));
    else return;
    [x, y] = [0, 0];
  };
  body.addEventListener('wheel', roll, { passive: false });
}
