// Any frame's shapes at once, from the nearest keyframe before it.

const KEYFRAME_INTERVAL = 32;

/** @typedef {Int32Array[]} Scene Each layer's shapes. A layer is never changed, so scenes share it. */

const NO_SHAPES = new Int32Array();

/**
 * @param {Int32Array} old
 * @param {number[]} splice
 */
function spliced(old, splice) {
  const [, start, cut] = splice;
  let length = old.length - cut;
  for (let item = 3; item < splice.length; item++) length += splice[item] < 0 ? -splice[item++] : 1;

  const shapes = new Int32Array(length);
  shapes.set(old.subarray(0, start));
  let end = start;
  for (let item = 3; item < splice.length; item++) {
    if (splice[item] >= 0) {
      shapes[end++] = splice[item];
    } else {
      const count = -splice[item];
      const from = start + splice[++item];
      shapes.set(old.subarray(from, from + count), end);
      end += count;
    }
  }
  shapes.set(old.subarray(start + cut), end);
  return shapes;
}

export class Reel {
  /** @param {number[][][]} changes */
  constructor(changes) {
    this.changes = changes;
    /** @type {Scene[]} */
    this.keyframes = [];
    /** @type {Scene} */
    const scene = [];
    for (let frame = 0; frame < changes.length; frame++) {
      this.#advance(scene, frame);
      if (frame % KEYFRAME_INTERVAL === 0) this.keyframes.push([...scene]);
    }
  }

  /** @param {number} frame */
  sceneAt(frame) {
    const key = Math.floor(frame / KEYFRAME_INTERVAL);
    const scene = [...this.keyframes[key]];
    for (let next = key * KEYFRAME_INTERVAL + 1; next <= frame; next++) this.#advance(scene, next);
    return scene;
  }

  /**
   * @param {Scene} scene
   * @param {number} frame
   */
  #advance(scene, frame) {
    for (const splice of this.changes[frame]) {
      const layer = splice[0];
      while (scene.length <= layer) scene.push(NO_SHAPES);
      scene[layer] = spliced(scene[layer], splice);
    }
  }
}
