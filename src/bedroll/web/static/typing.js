// What has been typed or ticked, and is not yet part of the campaign. It outlives a redraw and a reload.

import { CONTROLS, isTicked, on, setValue, valueOf, view } from "./dom.js";
import { showRefusals, toast } from "./messages.js";

const key = `typed ${location.pathname}`;
const typed = JSON.parse(sessionStorage.getItem(key) ?? "{}"); // by the control's id
const onItsWay = new Map(); // by the control's id: what `take` returned

const REPLACED_WHOLE = ".amount input, input.short";
export const savesItself = (form) => form.matches("[data-at-once], :has(.save)");
export const hasUnsaved = (form) => Boolean(form.querySelector("[data-unsaved]"));

function drawnValue(control) {
  if (isTicked(control)) return control.defaultChecked;
  return control.options ? (control.querySelector("[selected]") ?? control.options[0])?.value : control.defaultValue;
}

export function showTyped() {
  sessionStorage.setItem(key, JSON.stringify(typed));
  for (const control of view.querySelectorAll(CONTROLS)) {
    const value = typed[control.id] ?? onItsWay.get(control.id)?.[control.id] ?? drawnValue(control);
    if (value !== valueOf(control)) {
      setValue(control, value);
      if (control === document.activeElement && control.matches(REPLACED_WHOLE)) control.select();
    }
    control.toggleAttribute("data-unsaved", control.id in typed);
  }
}

// What a form is about to send. Its boxes are then free for the next entry; its ticks stay as they are.
export function take(form) {
  const taken = {};
  for (const control of form.matches("[data-keep]") ? [] : form.querySelectorAll("[data-unsaved]")) {
    if (isTicked(control) && !savesItself(form)) continue;
    taken[control.id] = typed[control.id];
    delete typed[control.id];
    onItsWay.set(control.id, taken);
    if (control === document.activeElement) control.select?.();
  }
  showTyped();
  return taken;
}

// What was refused goes back in its box. Returns the texts that could not, as the box has moved on.
export function release(taken, { refused }) {
  const displaced = [];
  for (const [id, value] of Object.entries(taken)) {
    const isLatest = onItsWay.get(id) === taken;
    if (isLatest) onItsWay.delete(id);
    if (refused && isLatest && !(id in typed) && document.getElementById(id)) typed[id] = value;
    else if (refused) displaced.push(value);
  }
  showTyped();
  return displaced;
}

export const unsent = () => [...view.querySelectorAll("[data-unsaved]:not([data-keep] *)")];

// A box can go while it holds text, as when the GM rolls for a player who was typing a die.
export function forgetOrphans(unsentBefore) {
  const orphans = unsentBefore.filter(({ id }) => !document.getElementById(id));
  const texts = orphans.filter((control) => !isTicked(control) && control.value).map(({ value }) => value);
  orphans.forEach(({ id }) => delete typed[id]);
  if (texts.length) toast([`The table moved on before “${texts.join("”, “")}” was sent, so it was not used.`], "bad");
}

on("input", ({ target }) => {
  const siblings = target.type === "radio" ? document.getElementsByName(target.name) : [target];
  for (const control of view.contains(target) && target.matches(CONTROLS) ? siblings : []) {
    if (valueOf(control) === drawnValue(control) && !onItsWay.has(control.id)) delete typed[control.id];
    else typed[control.id] = valueOf(control);
  }
  if (target.form && savesItself(target.form)) showRefusals(target.form, []);
  showTyped();
});

on("keydown", ({ key, target }) => {
  if (key !== "Escape" || !(target.id in typed) || target.closest("[data-keep]")) return;
  delete typed[target.id];
  showRefusals(target.form, []);
  showTyped();
});

on("focusin", ({ target }) => target.matches(REPLACED_WHOLE) && target.select());

// WebKit would undo that selection as the click ends, and -2 typed over 12 would become -212.
on("mouseup", (event) => {
  if (!event.target.matches(REPLACED_WHOLE) || event.target.id in typed) return;
  event.preventDefault();
  event.target.select();
});
