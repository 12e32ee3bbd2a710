// Keeps the open reports in the browser's history, so that Back finds them open.
/* global addEventListener, document, Element, history, location */

function remember() {
  history.replaceState([...document.querySelectorAll("details[open]")].map(({ id }) => id), "");
}

/** @param {string} id */
function unfold(id) {
  document.getElementById(id)?.setAttribute("open", "");
}

function follow() {
  unfold(location.hash.slice(1));
  remember();
}

if (Array.isArray(history.state)) history.state.forEach(unfold);
else follow();
addEventListener("hashchange", follow);
addEventListener("toggle", remember, true);
addEventListener("click", ({ target }) => {
  if (target instanceof Element) unfold(target.closest("a")?.hash.slice(1) ?? "");
  remember();
});
