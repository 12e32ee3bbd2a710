// Paints a scene's shapes on a canvas, at any scale.

/** @import { Drawing } from "./film.js" */
/** @import { Scene } from "./reel.js" */

/**
 * A slide's point (x, y) lands on the canvas's pixel (left + x * scale, top + y * scale).
 * @typedef {{left: number, top: number, scale: number}} Placing
 */

const BOX = 0;
const FIGURE = 1;
const TEXT = 2;

export class Painter {
  /**
   * @param {{drawing: Drawing, inks: string[]}} film
   * @param {CanvasRenderingContext2D} context
   */
  constructor({ drawing, inks }, context) {
    this.drawing = drawing;
    this.inks = inks;
    this.context = context;
    /** @type {Path2D[]} */
    this.paths = new Array(drawing.paths.length);
  }

  /**
   * @param {Scene} scene
   * @param {Placing} placing
   */
  paint(scene, { left, top, scale }) {
    const { context, drawing } = this;
    let currentInk = -1;
    for (const layer of scene) {
      for (const index of layer) {
        const shape = drawing.shapes[index];
        const [kind, ink] = shape;
        const x = left + shape[2] * scale;
        const y = top + shape[3] * scale;
        if (ink !== currentInk) context.fillStyle = this.inks[(currentInk = ink)];
        if (kind === BOX) this.#box(x, y, shape[4] * scale, shape[5] * scale);
        else if (kind === FIGURE) this.#fill(shape[4], x, y, scale / drawing.pixel, "evenodd");
        else if (kind === TEXT) this.#text(drawing.runs[shape[4]], x, Math.round(y), (shape[5] * scale) / drawing.em);
        else this.#foreignText(drawing.foreignRuns[shape[4]], x, Math.round(y), shape[5] * scale);
        if (kind !== BOX) context.resetTransform();
      }
    }
  }

  /**
   * Its edges fall on whole pixels, or the page would show through between neighbours.
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   */
  #box(x, y, width, height) {
    if (width <= 0 || height <= 0) return;
    const left = Math.round(x);
    const top = Math.round(y);
    const wide = Math.max(1, Math.round(x + width) - left);
    this.context.fillRect(left, top, wide, Math.max(1, Math.round(y + height) - top));
  }

  /**
   * @param {number[]} run
   * @param {number} x
   * @param {number} baseline
   * @param {number} scale
   */
  #text(run, x, baseline, scale) {
    let pen = run[0];
    for (let index = 1; index < run.length; index++) {
      const [path, y, advance] = this.drawing.letters[run[index]];
      this.#fill(path, x + pen * scale, baseline + y * scale, scale, "nonzero");
      pen += advance;
    }
  }

  /**
   * In the system's fonts, made smaller where they are wider than the room that the slide gave it.
   * @param {Drawing["foreignRuns"][number]} run
   * @param {number} x
   * @param {number} baseline
   * @param {number} size
   */
  #foreignText([text, font, width], x, baseline, size) {
    const { context } = this;
    context.font = font.replace("{}", `${size}px`);
    const fit = Math.min(1, (width * size) / this.drawing.em / context.measureText(text).width);
    context.setTransform(fit, 0, 0, fit, x, baseline);
    context.fillText(text, 0, 0);
  }

  /**
   * @param {number} path
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   * @param {CanvasFillRule} rule
   */
  #fill(path, x, y, scale, rule) {
    this.context.setTransform(scale, 0, 0, scale, x, y);
    this.context.fill((this.paths[path] ??= new Path2D(this.drawing.paths[path])), rule);
  }
}
