// Which frame is shown, and the clock that moves it on.

/** @import { Film } from "./film.js" */

/** Where motion is to be reduced, no frame is shorter than this at the usual speed. */
const CALM_MILLISECONDS = 500;

/** Time beyond this between two ticks was spent in a hidden tab, and does not count. */
const LONGEST_TICK = 250;

export class Playhead {
  frame = 0;
  speed = 1;
  isPlaying = false;
  /** How long the frame has been shown, in the film's own milliseconds. */
  #shown = 0;
  #request = 0;
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

  /**
   * @param {Film} film
   * @param {() => void} onChange
   */
  constructor(film, onChange) {
    this.film = film;
    this.last = film.delays.length - 1;
    this.onChange = onChange;
  }

  /** How long the frame stays at the usual speed. */
  get milliseconds() {
    return Math.max(this.film.delays[this.frame] * 10, this.#reducedMotion.matches ? CALM_MILLISECONDS : 0);
  }

  /** @param {number} frame Shown, and paused on. */
  seek(frame) {
    cancelAnimationFrame(this.#request);
    this.isPlaying = false;
    this.frame = Math.min(Math.max(frame, 0), this.last);
    this.onChange();
  }

  pause() {
    this.seek(this.frame);
  }

  playOrPause() {
    if (this.isPlaying) return this.pause();
    const startsOver = this.frame === this.last;
    if (startsOver) this.frame = 0;
    // The frame that was paused on has had its time.
    this.#shown = startsOver ? 0 : this.milliseconds;
    this.isPlaying = true;
    this.onChange();
    this.#request = requestAnimationFrame((now) => this.#tick(now, now));
  }

  /**
   * @param {number} before
   * @param {number} now
   */
  #tick(before, now) {
    const from = this.frame;
    this.#shown += Math.min(now - before, LONGEST_TICK) * this.speed;
    while (this.#shown >= this.milliseconds) {
      this.#shown -= this.milliseconds;
      this.frame++;
      if (this.frame >= this.last || this.film.landmarks.parting.includes(this.frame)) {
        return this.pause();
      }
    }
    if (this.frame !== from) this.onChange();
    this.#request = requestAnimationFrame((next) => this.#tick(now, next));
  }
}
