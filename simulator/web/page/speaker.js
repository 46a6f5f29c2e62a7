// The buzzer's voice: one square wave.

const VOLUME = 0.08;
const RAMP_SECONDS = 0.001; // Starting or stopping any faster is heard as a click.

export class Speaker {
  #hertz = 0;
  /** @type {{oscillator: OscillatorNode, gain: GainNode, context: AudioContext} | null} */
  #voice = null;

  constructor() {
    // A browser allows no sound before a key or a touch, and each has its own idea of which.
    for (const type of ['keydown', 'pointerdown', 'pointerup', 'touchend']) {
      addEventListener(type, () => (navigator.userActivation?.isActive ?? true) && this.#wake());
    }
    // After a switch of apps, iOS leaves the old voice silent even when it says that it runs.
    document.addEventListener('visibilitychange', () => {
      if (document.hidden || !this.#voice) return;
      this.#voice.context.close();
      this.#voice = null;
      this.#wake();
    });
  }

  #wake() {
    if (!this.#voice) {
      const context = new AudioContext();
      const oscillator = new OscillatorNode(context, { type: 'square' });
      const gain = new GainNode(context, { gain: 0 });
      oscillator.connect(gain).connect(context.destination);
      oscillator.start();
      this.#voice = { oscillator, gain, context };
    }
    if (this.#voice.context.state !== 'running') this.#voice.context.resume().catch(() => {});
    this.tone(this.#hertz);
  }

  /** @param {number} hertz */
  tone(hertz) {
    this.#hertz = hertz;
    if (!this.#voice) return;
    const { oscillator, gain, context } = this.#voice;
    if (hertz) oscillator.frequency.value = hertz;
    gain.gain.setTargetAtTime(hertz ? VOLUME : 0, context.currentTime, RAMP_SECONDS);
  }
}
