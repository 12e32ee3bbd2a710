// The picture: the whole slide or one of its panels, and the places that can be clicked.

import { byId, colorOf, keepSharp, make } from "./dom.js";
import { Painter } from "./painter.js";
import { Reel } from "./reel.js";

/** @import { Film, Rect } from "./film.js" */
/** @import { Placing } from "./painter.js" */

/** In a narrower stage the slide's text is too small to read, so the board is shown alone. */
const NARROW_STAGE = 600;

/** Any more would show a sliver of the next panel. */
const PANEL_MARGIN = 2;

/**
 * @param {Rect} rect
 * @param {number} x
 * @param {number} y
 */
function holds([left, top, width, height], x, y) {
  return x >= left && x < left + width && y >= top && y < top + height;
}

/**
 * Fits `rects` into a canvas at one scale: side by side or one above the other, whichever is larger.
 * @param {Rect[]} rects
 * @param {{width: number, height: number}} canvas
 * @returns {Placing[]}
 */
function place(rects, { width, height }) {
  const widest = Math.max(...rects.map((rect) => rect[2]));
  const tallest = Math.max(...rects.map((rect) => rect[3]));
  const beside = Math.min(width / rects.length / widest, height / tallest);
  const above = Math.min(width / widest, height / rects.length / tallest);
  const scale = Math.max(beside, above);
  return rects.map(([x, y, wide, tall], index) => {
    const fromMiddle = (index - (rects.length - 1) / 2) * scale;
    const [across, down] = beside >= above ? [fromMiddle * widest, 0] : [0, fromMiddle * tallest];
    return {
      left: Math.round(width / 2 + across - (x + wide / 2) * scale),
      top: Math.round(height / 2 + down - (y + tall / 2) * scale),
      scale,
    };
  });
}

export class Stage {
  #canvas = byId("picture", HTMLCanvasElement);
  #context = keepSharp(this.#canvas, () => this.#resized());
  #frame = 0;
  /** @type {number | undefined} The place whose history is open. */
  #place;
  /** @type {number | undefined} 0 is the whole slide. Until the user picks, the width decides. */
  #chosenView;

  /**
   * @param {Film} film
   * @param {(place: number | undefined) => void} onClick Hears of clicks on the board.
   */
  constructor(film, onClick) {
    this.film = film;
    this.reel = new Reel(film.drawing.changes);
    this.painter = new Painter(film, this.#context);

    const views = byId("views", HTMLElement);
    views.append(...film.views.map((view) => make("button", "", view.name)));
    views.hidden = film.views.length === 0;
    this.buttons = [...views.children];
    this.buttons.forEach((button, view) => button.addEventListener("click", () => this.#choose(view)));

    const boards = film.views.find((view) => view.panel === "board")?.rects ?? [];
    this.#canvas.addEventListener("click", (event) => {
      const [x, y] = this.#pointOf(event);
      const place = this.#placeAt(x, y);
      if (place !== undefined || boards.some((board) => holds(board, x, y))) onClick(place);
    });
    this.#canvas.addEventListener("pointermove", (event) => {
      this.#canvas.style.cursor = this.#placeAt(...this.#pointOf(event)) === undefined ? "" : "pointer";
    });
  }

  /**
   * @param {number} frame
   * @param {number | undefined} place Gets a ring.
   */
  show(frame, place) {
    this.#frame = frame;
    this.#place = place;
    this.#paint();
  }

  nextView() {
    this.#choose((this.#view + 1) % this.buttons.length);
  }

  get #view() {
    const isNarrow = this.#canvas.clientWidth < NARROW_STAGE;
    return this.#chosenView ?? (isNarrow && this.film.views.length > 0 ? 1 : 0);
  }

  /** @returns {Rect[]} The parts of the slide that are shown. */
  get #rects() {
    if (this.#view === 0) return [this.film.page];
    return this.film.views[this.#view - 1].rects.map(([x, y, width, height]) => [
      x - PANEL_MARGIN,
      y - PANEL_MARGIN,
      width + 2 * PANEL_MARGIN,
      height + 2 * PANEL_MARGIN,
    ]);
  }

  /** @param {number} view */
  #choose(view) {
    this.#chosenView = view;
    this.#resized();
  }

  #resized() {
    this.buttons.forEach((button, view) => button.setAttribute("aria-pressed", String(view === this.#view)));
    // The page repeats the title and the caption wherever the slide's own cannot be read.
    document.body.classList.toggle("whole-slide", this.#view === 0 && this.#canvas.clientWidth >= NARROW_STAGE);
    this.#paint();
  }

  #paint() {
    const context = this.#context;
    const scene = this.reel.sceneAt(this.#frame);
    const rects = this.#rects;
    context.fillStyle = colorOf("page");
    context.fillRect(0, 0, this.#canvas.width, this.#canvas.height);
    place(rects, this.#canvas).forEach((placing, index) => {
      /** @type {(rect: Rect) => Rect} */
      const placed = ([x, y, width, height]) => [
        Math.round(placing.left + x * placing.scale),
        Math.round(placing.top + y * placing.scale),
        Math.round(width * placing.scale),
        Math.round(height * placing.scale),
      ];
      context.save();
      context.beginPath();
      context.rect(...placed(rects[index]));
      context.clip();
      this.painter.paint(scene, placing);
      if (this.#place !== undefined) this.film.places[this.#place].rects.map(placed).forEach((rect) => this.#ring(rect));
      context.restore();
    });
  }

  /** @param {Rect} rect */
  #ring([x, y, width, height]) {
    const line = 3 * devicePixelRatio;
    for (const [ink, thickness] of /** @type {const} */ ([["page", 2 * line], ["endpoint", line]])) {
      this.#context.strokeStyle = colorOf(ink);
      this.#context.lineWidth = thickness;
      this.#context.strokeRect(x - line, y - line, width + 2 * line, height + 2 * line);
    }
  }

  /**
   * @param {MouseEvent} event
   * @returns {[number, number]} Where it is on the slide.
   */
  #pointOf(event) {
    const box = this.#canvas.getBoundingClientRect();
    const across = ((event.clientX - box.left) / box.width) * this.#canvas.width;
    const down = ((event.clientY - box.top) / box.height) * this.#canvas.height;
    const rects = this.#rects;
    for (const [index, { left, top, scale }] of place(rects, this.#canvas).entries()) {
      const [x, y] = [(across - left) / scale, (down - top) / scale];
      if (holds(rects[index], x, y)) return [x, y];
    }
    return [NaN, NaN];
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #placeAt(x, y) {
    const index = this.film.places.findIndex(({ rects }) => rects.some((rect) => holds(rect, x, y)));
    return index < 0 ? undefined : index;
  }
}
