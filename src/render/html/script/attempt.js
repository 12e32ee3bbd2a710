// The exercises that the practice page carries, and one attempt at one of them.

/** @import { Drawing, Rect } from "./film.js" */

/**
 * A moment at which the student chooses. A move is 0 to back out, or else 1 + the index of a cell,
 * or of a choice where the exercise has no cells. A field of type Text is an index of `texts`.
 * @typedef {number} Text
 * @typedef {object} Turn
 * @property {number} frame
 * @property {Text} said What has just happened.
 * @property {Text} prompt
 * @property {Text} stack The stack in words.
 * @property {number | null} at The cell where the search stands.
 * @property {Text[]} choices
 * @property {number} right
 * @property {[move: number, why: Text][]} whys Why a move is wrong.
 * @property {Text} otherwise Why any other cell is; it has `{}` for the cell.
 * @property {{frame: number, line: number, code: Text} | null} hint
 */

/**
 * @typedef {object} Exercise
 * @property {string} name
 * @property {Text[]} rules
 * @property {Text} listing
 * @property {{panel: string, name: string, rects: Rect[]}[]} views
 * @property {{name: Text, rect: Rect, isWall: boolean}[]} cells Row by row.
 * @property {boolean} backsOut Whether the search ever can.
 * @property {Turn[]} turns
 * @property {{frame: number, said: Text}} ending
 */

/**
 * @typedef {object} Practice
 * @property {string[]} inks
 * @property {Drawing} drawing
 * @property {Record<string, string>} words
 * @property {string[]} texts
 * @property {Exercise[]} exercises
 */

export class Attempt {
  /** How many turns are done, and how many of those were right at once. */
  done = 0;
  score = 0;
  /** @type {number[]} The wrong moves of this turn. */
  misses = [];

  /** @param {Exercise} exercise */
  constructor(exercise) {
    this.exercise = exercise;
  }

  /** @returns {Turn | undefined} None at the end. */
  get turn() {
    return this.exercise.turns[this.done];
  }

  /** @param {number} move */
  play(move) {
    if (!this.turn) return;
    if (move !== this.turn.right) return void this.misses.push(move);
    if (this.misses.length === 0) this.score++;
    this.done++;
    this.misses = [];
  }
}
