// The second half of a double tap would land on whatever has taken the first button's place. Not every
// browser says which clicks are second ones, so for a moment a shield covers the spot that was tapped.
// A button inside [data-repeats] is meant to be tapped again and again, and gets none.

import { dialog, element, on } from "./dom.js";

const DOUBLE_TAP_MS = 450;
const shield = Object.assign(element("div"), { id: "shield" });
let timer = null;

// While a dialog is open, nothing outside it can be tapped.
const raise = () => timer && (dialog.open ? dialog : document.body).append(shield);
new MutationObserver(raise).observe(dialog, { attributeFilter: ["open"] });

on("click", (event) => {
  const { target, clientX: x, clientY: y } = event;
  const button = target.closest("button");
  if (!button || button.closest("[data-repeats]") || !(x || y)) return; // a key's click has no place
  if (event.detail > 1) return event.preventDefault(); // some people set their double click to be slower
  Object.assign(shield.style, { left: `${x}px`, top: `${y}px` });
  clearTimeout(timer);
  timer = setTimeout(() => (shield.remove(), (timer = null)), DOUBLE_TAP_MS);
  raise();
});

shield.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays where it is
