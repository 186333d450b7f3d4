// The server draws every view, and htmx sends the forms and morphs each new view in.
// This file keeps what only the browser knows: typing, focus, and where a refusal belongs.
"use strict";

const view = document.getElementById("screen");
const dialog = document.getElementById("dialog");
const on = (type, handle, options) => document.addEventListener(type, handle, options);

// What has been typed and not yet sent, by input id. It outlives a redraw and a reload.

const typedKey = `typed ${location.pathname}${location.search}`;
const typed = JSON.parse(sessionStorage.getItem(typedKey) ?? "{}");
const CONTROLS = "input[id]:not([type=file]), select[id], textarea[id]";
const isTicked = (control) => control.type === "radio" || control.type === "checkbox";
const valueOf = (control) => (isTicked(control) ? control.checked : control.value);

function drawnValue(control) {
  if (isTicked(control)) return control.defaultChecked;
  return control.options ? (control.querySelector("[selected]") ?? control.options[0])?.value : control.defaultValue;
}

function showTyped() {
  sessionStorage.setItem(typedKey, JSON.stringify(typed));
  for (const control of view.querySelectorAll(CONTROLS)) {
    const value = typed[control.id] ?? drawnValue(control);
    if (value !== valueOf(control)) control[isTicked(control) ? "checked" : "value"] = value;
    control.toggleAttribute("data-unsaved", control.id in typed);
  }
}

on("input", ({ target }) => {
  const siblings = target.type === "radio" ? document.getElementsByName(target.name) : [target];
  for (const control of view.contains(target) && target.matches(CONTROLS) ? siblings : []) {
    if (valueOf(control) === drawnValue(control)) delete typed[control.id];
    else typed[control.id] = valueOf(control);
  }
  showTyped();
});

on("keydown", ({ key, target }) => {
  if (key !== "Escape" || !(target.id in typed) || target.closest("[data-keep]")) return;
  delete typed[target.id];
  showRefusals(target.form, []);
  showTyped();
});

on("change", ({ target }) => target.form?.matches("[data-at-once]") && target.form.requestSubmit());
on("focusin", ({ target }) => target.matches(".amount input, input.short") && target.select());

// Sending. Requests go one at a time, in the order in which they were made.

const unanswered = new Map();
let refusals = 0;
let lastTap = -Infinity;

// The second half of a double tap would land on whatever has taken the first button's place.
on("click", (event) => {
  if (event.target.closest("button")?.type !== "submit") return;
  const isRepeat = event.detail > 1 || (event.pointerType === "touch" && event.timeStamp - lastTap < 300);
  lastTap = event.timeStamp;
  if (isRepeat) event.preventDefault();
}, { capture: true });

on("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.request.method !== "POST") return;
  const content = `${ctx.request.action} ${new URLSearchParams(ctx.request.body)}`;
  if (unanswered.has(content)) return event.preventDefault();
  unanswered.set(content, ctx.request);
  const sent = [...ctx.request.form.querySelectorAll(CONTROLS)].map((control) => [control.id, valueOf(control)]);
  Object.assign(ctx, { content, sent, refusalsBefore: refusals });
});

// "Begin" must not follow a mistyped value that was still on its way.
on("htmx:before:request", (event) => event.detail.ctx.refusalsBefore < refusals && event.preventDefault());
on("htmx:finally:request", ({ detail }) => unanswered.delete(detail.ctx.content));

on("htmx:after:request", ({ detail: { ctx } }) => {
  const { form } = ctx.request;
  const isJson = ctx.response.headers.get("Content-Type") === "application/json";
  const reply = isJson ? JSON.parse(ctx.text) : {};
  const failed = ctx.response.status >= 400;
  if (isJson || failed) ctx.swap = "none";
  showRefusals(form, failed ? (reply.errors ?? [{ path: "", message: "that went wrong; the terminal may say why" }]) : []);
  if (failed) return void refusals++;
  if (reply.said?.length) toast(reply.said);
  if (reply.revision) letFollow(ctx.request.body.get("revision"), reply.revision);
  if (dialog.contains(form)) dialog.close();
  for (const [id, value] of form && !form.matches("[data-keep]") ? ctx.sent : []) {
    if (typed[id] === value) delete typed[id];
  }
  showTyped();
});

on("htmx:error", ({ detail: { ctx } }) => {
  if (ctx?.content) showRefusals(ctx.request.form, [{ path: "", message: "no answer came; see whether it took, then try again" }]);
});

// A box is sent as it loses focus. The tap that took the focus is not stale for that change alone.
function letFollow(before, after) {
  for (const { form, body } of unanswered.values()) {
    if (form.matches("[data-follows]") && body.get("revision") === before) body.set("revision", after);
  }
}

function showRefusals(form, problems) {
  const slots = form?.isConnected ? [...form.querySelectorAll(".error")] : [];
  const homeless = [];
  slots.forEach((slot) => slot.replaceChildren());
  for (const { path, message, label } of problems) {
    const own = slots.find(({ dataset }) => dataset.for && `.${path}`.endsWith(`.${dataset.for}`));
    const needsLabel = label && !own && !form?.dataset.path;
    const text = needsLabel ? `${label}: ${message}` : message[0].toUpperCase() + message.slice(1);
    const slot = own ?? slots.at(-1);
    if (slot) slot.append(element("span", text));
    else homeless.push(text);
  }
  slots.find((slot) => slot.hasChildNodes())?.scrollIntoView({ block: "nearest" });
  if (homeless.length) toast(homeless, "bad");
}

let toastTimer;
function toast(texts, tone = "") {
  const box = document.getElementById("toast");
  box.className = tone;
  box.replaceChildren(...texts.map((text) => element("p", text)));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.replaceChildren(), tone ? 8000 : 3500);
}

const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

// Redrawing.

let hadFocus = null;
let phase = document.getElementById("main")?.dataset.phase;

on("htmx:before:swap", () => (hadFocus = view.querySelector(":focus-visible")));

on("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.target === dialog && ctx.swap !== "none") openDialog(ctx.request.action);
  if (ctx.target === view) afterDrawing();
  if (ctx.target.id === "simulation") ctx.target.scrollIntoView({ block: "nearest" });
});

function afterDrawing() {
  const main = document.getElementById("main");
  document.title = `${main.dataset.title} · Bedroll`;
  showTyped();
  if (phase !== main.dataset.phase) {
    if (phase !== "start") dialog.close(); // a menu of the plan would hide the first prompt
    scrollTo(0, 0);
  }
  phase = main.dataset.phase;
  // When an answered prompt goes, the keyboard moves on to the next.
  if (hadFocus?.isConnected === false && hadFocus.closest(".prompt, .dock")) {
    const alike = hadFocus.matches("[name=auto]") ? view.querySelector(".prompt [name=auto]") : null;
    (alike ?? view.querySelector("[data-next]"))?.focus();
  }
}

// A dialog in which something has been typed opens again after a reload.

const dialogKey = `dialog ${typedKey}`;
let draft = JSON.parse(sessionStorage.getItem(dialogKey) ?? "{}");

dialog.addEventListener("input", ({ target }) => {
  if (!target.matches(CONTROLS)) return;
  draft.typed[target.id] = valueOf(target);
  sessionStorage.setItem(dialogKey, JSON.stringify(draft));
});

dialog.addEventListener("close", () => {
  if (dialog.open) return; // another has opened since
  draft = {};
  sessionStorage.removeItem(dialogKey);
});

function openDialog(address) {
  if (draft.address !== address) draft = { address, typed: {} };
  for (const control of dialog.querySelectorAll(CONTROLS)) {
    if (!(control.id in draft.typed)) continue;
    control[isTicked(control) ? "checked" : "value"] = draft.typed[control.id];
    control.closest("details")?.setAttribute("open", "");
  }
  dialog.showModal();
  (dialog.querySelector("[autofocus]") ?? dialog.querySelector(".offers button, .stack :is(input:not([type=hidden]), select)"))?.focus();
}

dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
});

// The stream. A refused one means that the link has been replaced, which a reload will say.

const offline = document.getElementById("offline");
on("htmx:sse:after:message", () => (offline.hidden = true, document.body.dataset.live = ""));
on("htmx:sse:error", ({ detail }) => (detail.status === 403 ? location.reload() : (offline.hidden = false)));

// A phone on the table's network has no secure origin, and so no clipboard API.
on("click", ({ target }) => {
  const text = target.closest("[data-copy]")?.dataset.copy;
  if (text === undefined) return;
  const box = Object.assign(element("textarea", text), { className: "unseen", readOnly: true });
  target.closest("[data-copy]").after(box);
  box.select();
  toast([document.execCommand("copy") ? "Copied" : "This browser would not copy it"]);
  box.remove();
  target.closest("[data-copy]").focus();
});

afterDrawing();
if (draft.address) htmx.ajax("GET", draft.address, { target: dialog, swap: "innerHTML" });
