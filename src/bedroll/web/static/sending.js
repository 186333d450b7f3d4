// One queue for all that is entered. Each entry is sent in its turn, and ends as used or as refused.
// htmx reads a form into a request; its own queue is not used, as it stalls if a waiting form is redrawn away.

import { dialog, element, on, view } from "./dom.js";
import { clearRefusals, isRefused, showRefusals, toast } from "./messages.js";
import { connection } from "./stream.js";
import { hasUnsaved, release, savesItself, take } from "./typing.js";

const PATIENCE_MS = 20_000;
const RETRY_MS = 60_000;
const STAMPS = ["revision", "ticket"];
const NO_ANSWER = "no answer came; see whether it took, then try again";
const OUT_OF_TOUCH = "this was not sent, as the table is out of reach; try again when it is back";
const REPEATED = "That had already arrived, so it was not done again.";
const HELD_BACK = "this was not done, as something typed before it was refused";

const unanswered = new Set();
const lost = new Map();
let queue = Promise.resolve();
let typingRefused = 0;

on("htmx:config:request", (event) => {
  event.preventDefault();
  enter(event.detail.ctx);
});

on("bedroll:lost", () => unanswered.forEach(({ stop }) => stop.abort()));

function enter(ctx) {
  const { action, body, form, submitter } = ctx.request;
  const isBox = Boolean(form) && savesItself(form) && !submitter?.name && view.contains(form);
  if (isBox && !hasUnsaved(form)) return;
  const content = `${action} ${new URLSearchParams(body)}`;
  const isTyped = Boolean(form) && hasUnsaved(form) && !form.matches("[data-keep]");
  const repeats = isTyped || submitter?.closest("[data-repeats]");
  if (!repeats && [...unanswered].some((each) => each.content === content)) return;

  clearRefusals();
  const entry = {
    ctx,
    content,
    ticket: ticketFor(ctx),
    taken: form ? take(form) : {},
    // "Begin" must not follow a mistyped value that was still on its way. Another value may.
    mayGo: isBox || (isTyped && form.matches(".prompt")) ? () => true : noRefusalFromNow(),
    stop: new AbortController(),
    isSlow: Boolean(form?.matches("[data-slow]")),
  };
  if (entry.isSlow) unanswered.forEach((each) => each.ctx.request.form === form && each.stop.abort("replaced"));
  unanswered.add(entry);
  const answered = queue.then(() => send(entry)).catch(reportError).finally(() => unanswered.delete(entry));
  if (!entry.isSlow) queue = answered;
}

// An entry that got no answer may have arrived. Tried again soon, it keeps its ticket, and so counts once.

const gist = ({ request: { action, body } }) => JSON.stringify([action, [...body].filter(([name]) => !STAMPS.includes(name))]);

function ticketFor(ctx) {
  const earlier = lost.get(gist(ctx));
  lost.delete(gist(ctx));
  return Date.now() < earlier?.until ? earlier.ticket : crypto.getRandomValues(new Uint32Array(3)).join("-");
}

function lose({ ctx, ticket }, why) {
  if (!lost.has(gist(ctx))) lost.set(gist(ctx), { ticket, until: Date.now() + RETRY_MS });
  return refusal(why);
}

function noRefusalFromNow() {
  const before = typingRefused;
  return () => typingRefused === before;
}

async function send(entry) {
  const { ctx, taken } = entry;
  const { form } = ctx.request;
  form?.classList.add("htmx-request");
  const reply = await replyTo(entry);
  form?.classList.remove("htmx-request");
  if (entry.stop.signal.reason === "replaced") return;

  const displaced = release(taken, { refused: Boolean(reply.errors) });
  if (reply.errors) {
    if (Object.keys(taken).length) typingRefused++;
    if (displaced.length) return toast([`“${displaced.join("”, “")}” was not used: ${reply.errors[0].message}`], "bad");
    return showRefusals(reply.errors[0].message === HELD_BACK ? null : form, reply.errors);
  }
  showRefusals(form, []);
  if (reply.said?.length) toast(reply.said, "", reply.takeBack && takeBackButton(reply.takeBack));
  if (dialog.contains(form) && !(reply.html && dialog.contains(ctx.target))) dialog.close();
  if (reply.html) await htmx.swap({ ...ctx, text: reply.html });
  if (reply.goTo) location.assign(reply.goTo);
}

function takeBackButton(title) {
  const values = { title: decodeURIComponent(title) };
  return Object.assign(element("button", "Take that back"), { onclick: () => htmx.ajax("POST", "do/take-back", { source: view, values }) });
}

const refusal = (message) => ({ errors: [{ path: "", message }] });

async function replyTo({ ctx, mayGo, stop, isSlow, ticket }) {
  if (connection.isLost) return lose({ ctx, ticket }, OUT_OF_TOUCH);
  if (!mayGo()) return refusal(HELD_BACK);
  const { action, method, body, form } = ctx.request;
  const isUpload = form?.enctype === "multipart/form-data";
  const url = new URL(action, location);
  if (method === "GET") body.forEach((value, name) => url.searchParams.append(name, value));
  else body.set("ticket", ticket);
  if (superseded.has(body.get("revision"))) body.set("revision", newest);

  const timer = isSlow || isUpload ? null : setTimeout(() => stop.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, {
      method,
      headers: { ...ctx.request.headers, "Bedroll-Heard": connection.heard },
      body: method === "GET" ? null : isUpload ? body : new URLSearchParams(body),
      signal: stop.signal,
    });
    const { headers, ok } = response;
    if (!ok) superseded.clear();
    if (headers.has("Bedroll-Revision")) follow(body.get("revision"), headers.get("Bedroll-Revision"));
    if (headers.get("Content-Type") !== "application/json") {
      return ok ? { html: await response.text() } : refusal("that went wrong; the terminal may say why");
    }
    const [reply, goTo, takeBack] = [await response.json(), headers.get("HX-Redirect"), headers.get("Bedroll-Take-Back")];
    return reply.errors?.[0].code === "repeated" ? { said: [REPEATED] } : { ...reply, goTo, takeBack };
  } catch {
    return lose({ ctx, ticket }, NO_ANSWER);
  } finally {
    clearTimeout(timer);
  }
}

// Some forms are refused if someone has acted since they were shown. This page's own entries do not count as that.

const superseded = new Set();
let newest;

function follow(before, after) {
  superseded.add(before).delete(after);
  newest = after;
  for (const { ctx } of unanswered) {
    if (superseded.has(ctx.request.body.get("revision"))) ctx.request.body.set("revision", after);
  }
}

on("bedroll:drawn", () => {
  if (!superseded.has(view.querySelector("#stamps [name=revision]")?.value)) superseded.clear();
});

// A box is saved when it is left. A tap need not take the focus from it, so any tap saves it too.

const save = (form) => hasUnsaved(form) && !isRefused(form) && form.requestSubmit();
const saveOwn = ({ form }) => form && savesItself(form) && save(form);

on("change", ({ target }) => target.matches("select, [type=checkbox], [type=radio]") && saveOwn(target));
on("focusout", ({ target }) => "drawing" in view.dataset || saveOwn(target));

on("click", (event) => {
  const control = event.target.closest("button, a[href]");
  if (!control) return;
  for (const form of view.querySelectorAll("form:has([data-unsaved])")) {
    if (form === control.form) continue;
    if (control.dataset.after && form.matches(control.dataset.after)) form.requestSubmit();
    else if (savesItself(form)) save(form);
  }
  const leaves = control.matches("a:not([target], [download])") && !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (!leaves || ![...unanswered].some((each) => !each.isSlow)) return;
  event.preventDefault();
  const mayGo = noRefusalFromNow();
  queue.then(() => mayGo() && location.assign(control.href));
}, { capture: true });
