// Ties the parts to each other, and to the buttons, the keys and the address.

import { byId, captionOf, filled, make, toast } from "./dom.js";
import { findStep, linkTo, rowsOf, unpackFilm } from "./film.js";
import { Log } from "./log.js";
import { Playhead } from "./playhead.js";
import { Scrubber } from "./scrubber.js";
import { Stage } from "./stage.js";

/** @import { Landmark } from "./film.js" */

/** While it plays, a screen reader hears only the captions that stay this long. */
const AUDIBLE_MILLISECONDS = 1000;

/** Browsers refuse a page that rewrites its address too often. */
const ADDRESS_MILLISECONDS = 150;

const IDLE_MILLISECONDS = 2500;

const film = await unpackFilm(byId("film", HTMLElement).textContent);
const { body } = document;
const speedMenu = byId("speed", HTMLSelectElement);
const stepField = byId("step", HTMLInputElement);
const keysDialog = byId("keys", HTMLDialogElement);
const logPanel = byId("log", HTMLElement);
const blank = byId("blank", HTMLElement);

byId("unable", HTMLElement).remove();
byId("player", HTMLElement).hidden = false;
body.classList.toggle("pair", film.sides.length > 1);

const playhead = new Playhead(film, show);
const log = new Log(film, (frame) => playhead.seek(frame));
const scrubber = new Scrubber(film, (frame) => playhead.seek(frame));
const stage = new Stage(film, (place) => {
  if (place === undefined) toast(film.words.noHistory);
  else showHistory(place === log.place ? undefined : place);
});

let addressTimer = 0;

function show() {
  const { frame, isPlaying } = playhead;
  const rows = rowsOf(film, frame);
  const step = rows.find((row) => row.json);
  const name = step ? filled(film.words.step, step.step) : rows[0].badge;
  stage.show(frame, log.place);
  log.show(frame);
  scrubber.show(frame, name);
  stepField.value = step?.side === 0 ? String(step.step) : "";

  const accord = film.accords.findLast(([from]) => from <= frame)?.[1];
  const captions = rows.map((row) => captionOf(film, row));
  if (accord) captions.unshift(make("p", "", make("b", "", accord)));
  byId("caption", HTMLElement).replaceChildren(...captions);
  if (!isPlaying || playhead.milliseconds / playhead.speed >= AUDIBLE_MILLISECONDS) {
    const sentences = rows.map((row) => (accord ? `${film.sides[row.side]}: ` : "") + row.sentence);
    const announcer = byId("announcer", HTMLElement);
    const spoken = `${name}: ${accord ? `${accord}. ` : ""}${sentences.join(" ")}`;
    if (announcer.textContent !== spoken) announcer.textContent = spoken;
  }

  const play = byId("play", HTMLElement);
  play.classList.toggle("is-playing", isPlaying);
  play.title = isPlaying ? film.words.pause : film.words.play;
  play.setAttribute("aria-label", play.title);

  clearTimeout(addressTimer);
  if (!isPlaying) addressTimer = setTimeout(writeAddress, ADDRESS_MILLISECONDS);
}

function writeAddress() {
  const link = linkTo(film, playhead.frame);
  if (location.hash || playhead.frame > 0) history.replaceState(null, "", `#${link}`);
}

function followAddress() {
  const [, sideB, step] = /^#step(-b)?=(\d+|end)$/.exec(location.hash) ?? [];
  if (step === "end") playhead.seek(playhead.last);
  else if (step) goToStep(sideB ? 1 : 0, Number(step));
  else playhead.seek(0);
}

/**
 * @param {number} side
 * @param {number} step
 */
function goToStep(side, step) {
  const { frame, isExact } = findStep(film, side, step);
  playhead.seek(frame);
  if (!isExact) toast(filled(film.words.noSuchStep, step));
}

async function copyLink() {
  const link = new URL(`#${linkTo(film, playhead.frame)}`, location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    toast(film.words.copied);
  } catch {
    // Without the clipboard, the link can still be read.
    toast(link);
  }
}

/** @param {number | undefined} place */
function showHistory(place) {
  log.showHistory(place);
  if (place !== undefined) showLog(true);
  show();
  if (place !== undefined) byId("rows", HTMLElement).scrollIntoView({ block: "nearest" });
}

/** @param {boolean} isShown */
function showLog(isShown) {
  logPanel.hidden = !isShown;
  byId("show-log", HTMLElement).setAttribute("aria-pressed", String(isShown));
}

/**
 * @param {Landmark} landmark
 * @param {boolean} backwards
 */
function jump(landmark, backwards) {
  if (!playhead.jump(landmark, backwards)) toast(film.words.noMore);
}

/** @param {number} notches */
function changeSpeed(notches) {
  speedMenu.selectedIndex = Math.min(Math.max(speedMenu.selectedIndex + notches, 0), speedMenu.length - 1);
  playhead.speed = Number(speedMenu.value);
}

let idleTimer = 0;

function wake() {
  body.classList.remove("idle");
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => body.classList.add("idle"), IDLE_MILLISECONDS);
}

/** @param {boolean} isOn */
function present(isOn) {
  body.classList.toggle("presenting", isOn);
  byId("full-screen", HTMLElement).setAttribute("aria-pressed", String(isOn));
  showLog(!isOn);
  wake();
}

/** Where the browser refuses, as a phone or a course site's frame may, the slide fills the window. */
function toggleFullScreen() {
  const isOn = !body.classList.contains("presenting");
  present(isOn);
  if (isOn && document.fullscreenEnabled) void document.documentElement.requestFullscreen();
  else if (document.fullscreenElement) void document.exitFullscreen();
}

function back() {
  playhead.seek(playhead.frame - 1);
}

function forward() {
  playhead.seek(playhead.frame + 1);
}

/** @type {Record<string, () => void>} By the button's id. */
const BUTTONS = {
  first: () => playhead.seek(0),
  back,
  play: () => playhead.playOrPause(),
  forward,
  last: () => playhead.seek(playhead.last),
  history: () => showHistory(log.currentPlace),
  "all-steps": () => showHistory(undefined),
  "copy-link": () => void copyLink(),
  "show-log": () => showLog(Boolean(logPanel.hidden)),
  "show-keys": () => keysDialog.showModal(),
  "full-screen": toggleFullScreen,
  blank: () => (blank.hidden = !blank.hidden),
};

/**
 * By the key, in lower case. A clicker sends Page Down and Page Up, or arrows, and B or a full stop.
 * @type {Record<string, (shift: boolean) => void>}
 */
const KEYS = {
  " ": BUTTONS.play,
  arrowright: forward,
  pagedown: forward,
  arrowleft: back,
  pageup: back,
  arrowdown: () => playhead.seek(log.neighbour(false)),
  arrowup: () => playhead.seek(log.neighbour(true)),
  home: BUTTONS.first,
  end: BUTTONS.last,
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
  r: (shift) => jump("restore", shift),
  n: (shift) => jump("route", shift),
  d: (shift) => jump("deadEnd", shift),
  i: (shift) => jump("illegal", shift),
  p: (shift) => jump("parting", shift),
  g: () => stepField.focus(),
  h: () => showHistory(log.place === undefined ? log.currentPlace : undefined),
  v: () => stage.nextView(),
  l: BUTTONS["show-log"],
  f: toggleFullScreen,
  b: BUTTONS.blank,
  ".": BUTTONS.blank,
  "?": BUTTONS["show-keys"],
  escape: () => (body.classList.contains("presenting") ? toggleFullScreen() : showHistory(undefined)),
};

/**
 * Whether the focused control needs the key for itself. None needs a clicker's.
 * @param {KeyboardEvent} event
 */
function belongsToControl({ target, key }) {
  if (key.startsWith("Page")) return false;
  if (target === stepField) return key !== "Escape";
  const isVertical = key === "ArrowUp" || key === "ArrowDown";
  if (target === speedMenu) return isVertical || key === " ";
  if (target === byId("detail", HTMLElement)) return isVertical;
  return target instanceof HTMLButtonElement && key === " ";
}

addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  if (keysDialog.open || belongsToControl(event)) return;
  event.preventDefault();
  stepField.blur();
  // On a blank screen, a key only brings the picture back.
  if (blank.hidden) action(event.shiftKey);
  else blank.hidden = true;
});

for (const [id, action] of Object.entries(BUTTONS)) byId(id, HTMLElement).addEventListener("click", action);

for (const element of document.querySelectorAll("[data-landmark], [data-jump]")) {
  if (!(element instanceof HTMLElement)) continue;
  const landmark = /** @type {Landmark} */ (element.dataset.landmark ?? element.dataset.jump);
  const hasNone = film.landmarks[landmark].length === 0;
  element.hidden = hasNone && "landmark" in element.dataset;
  if (element instanceof HTMLButtonElement) {
    element.disabled = hasNone;
    element.addEventListener("click", (event) => jump(landmark, event.shiftKey));
  }
}

// After a click, Space should play and not press the same button again.
addEventListener("click", ({ target, detail }) => {
  if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
});

speedMenu.addEventListener("change", () => changeSpeed(0));
stepField.addEventListener("focus", () => {
  playhead.seek(playhead.frame);
  stepField.select();
});
stepField.addEventListener("change", () => {
  // A Chinese keyboard may type full-width digits.
  const digits = stepField.value.normalize("NFKC").replace(/\D/g, "");
  if (digits) goToStep(0, Number(digits));
  else show();
});
stepField.addEventListener("keyup", ({ key }) => key === "Enter" && stepField.blur());
addEventListener("hashchange", followAddress);
addEventListener("pointermove", wake);
addEventListener("pointerdown", wake);
document.addEventListener("fullscreenchange", () => present(document.fullscreenElement !== null));

showLog(true);
changeSpeed(0);
followAddress();
