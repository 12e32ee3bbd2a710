// The slider, over a strip that marks dead ends, routes, illegal steps and a pair's parting.

import { byId, colorOf, keepSharp } from "./dom.js";

/** @import { Film, Landmark } from "./film.js" */

/** The slider's thumb stops half its width from either end. */
const THUMB_RADIUS = 8;

/**
 * Each sign's ink, and its outline around its point on the track. Shapes differ, for grey print.
 * @type {[Landmark, string, string][]}
 */
const SIGNS = [
  ["deadEnd", "restore", "M-1 7h2v10h-2z"],
  ["route", "route", "M0 -19l6 6l-6 6l-6 -6z"],
  ["illegal", "refuse", "M0 7l6 11h-12z"],
  ["parting", "refuse", "M0 -7l6 -11h-12z"],
];

export class Scrubber {
  #input = byId("scrubber", HTMLInputElement);
  #canvas = byId("landmarks", HTMLCanvasElement);
  #context = keepSharp(this.#canvas, () => this.#paint());

  /**
   * @param {Film} film
   * @param {(frame: number) => void} onSeek
   */
  constructor(film, onSeek) {
    this.film = film;
    this.#input.max = String(film.delays.length - 1);
    this.#input.addEventListener("input", () => onSeek(this.#input.valueAsNumber));
  }

  /**
   * @param {number} frame
   * @param {string} name What a screen reader calls it.
   */
  show(frame, name) {
    this.#input.valueAsNumber = frame;
    this.#input.setAttribute("aria-valuetext", name);
  }

  #paint() {
    const context = this.#context;
    const { clientWidth, clientHeight } = this.#canvas;
    const length = clientWidth - 2 * THUMB_RADIUS;
    const last = Math.max(1, this.film.delays.length - 1);
    /** @param {number} along */
    const moveTo = (along) => {
      const ratio = devicePixelRatio;
      context.setTransform(ratio, 0, 0, ratio, (THUMB_RADIUS + along) * ratio, (clientHeight / 2) * ratio);
    };
    moveTo(0);
    context.fillStyle = colorOf("rule");
    context.fillRect(0, -3, length, 6);
    for (const [landmark, ink, outline] of SIGNS) {
      const sign = new Path2D(outline);
      context.fillStyle = colorOf(ink);
      for (const along of new Set(this.film.landmarks[landmark].map((frame) => Math.round((frame / last) * length)))) {
        moveTo(along);
        context.fill(sign);
      }
    }
  }
}
