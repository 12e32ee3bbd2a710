// The player's picture: the whole slide or one of its panels, and the places that can be clicked.

import { byId, make } from "./dom.js";
import { Picture, holds, withMargin } from "./picture.js";
import { Reel } from "./reel.js";

/** @import { Film } from "./film.js" */

/** In a narrower stage the slide's text is too small to read, so the board is shown alone. */
const NARROW_STAGE = 660;

export class Stage {
  #canvas = byId("picture", HTMLCanvasElement);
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
    // The caption comes and goes with the width, which resizes the canvas: not while it is measured.
    this.picture = new Picture(this.#canvas, film, () => {
      this.#paint();
      requestAnimationFrame(() => this.#showView());
    });

    const views = byId("views", HTMLElement);
    views.append(...film.views.map((view) => make("button", "", view.name)));
    views.hidden = film.views.length === 0;
    this.buttons = [...views.children];
    this.buttons.forEach((button, view) => button.addEventListener("click", () => this.#choose(view)));

    const boards = film.views.find((view) => view.panel === "board")?.rects ?? [];
    this.#canvas.addEventListener("click", (event) => {
      const [x, y] = this.picture.pointOf(event);
      const place = this.#placeAt(x, y);
      if (place !== undefined || boards.some((board) => holds(board, x, y))) onClick(place);
    });
    this.#canvas.addEventListener("pointermove", (event) => {
      this.#canvas.style.cursor = this.#placeAt(...this.picture.pointOf(event)) === undefined ? "" : "pointer";
    });
  }

  /**
   * @param {number} frame
   * @param {number | undefined} place Gets a ring.
   */
  show(frame, place) {
    this.#frame = frame;
    this.#place = place;
    this.#showView();
    this.#paint();
  }

  nextView() {
    this.#choose((this.#view + 1) % this.buttons.length);
  }

  get #isNarrow() {
    return this.#canvas.clientWidth < NARROW_STAGE;
  }

  get #view() {
    return this.#chosenView ?? (this.#isNarrow && this.film.views.length > 0 ? 1 : 0);
  }

  /** @param {number} view */
  #choose(view) {
    this.#chosenView = view;
    this.show(this.#frame, this.#place);
  }

  #showView() {
    const shown = this.#view;
    this.buttons.forEach((button, view) => button.setAttribute("aria-pressed", String(view === shown)));
    // The page repeats the title and the caption wherever the slide's own cannot be read.
    document.body.classList.toggle("whole-slide", shown === 0 && !this.#isNarrow);
  }

  #paint() {
    const { page, views, places } = this.film;
    const parts = this.#view === 0 ? [page] : views[this.#view - 1].rects.map(withMargin);
    this.picture.paint(this.reel.sceneAt(this.#frame), parts, this.#place === undefined ? [] : places[this.#place].rects);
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
