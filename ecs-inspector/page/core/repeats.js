// One gesture changes the game once. The second click of a double-click would fall on whatever has moved under the
// pointer, and a key that is held would press its button again and again.

let changed = false;

/** The click that is being handled changes the game. */
export function refuseRepeats() {
  changed = true;
}

/** @param {MouseEvent} event */
function onmouse(event) {
  if (changed && event.detail > 1) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    changed = false;
  }
}

addEventListener("mousedown", onmouse, true);
addEventListener("click", onmouse, true);
addEventListener("keydown", (event) => changed && event.repeat && event.key === "Enter" && event.preventDefault());
