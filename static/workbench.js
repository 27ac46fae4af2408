// Sends the workbench's edits one at a time, each on the word that the one before it made, so that none is lost.

import { settled } from "./requests.js";

// Edits: { value, and `name`, or the `run` of typing that has it; `control`; `word`, if it is for that word alone }
const waiting = [];
let current = null;
let unmade = []; // the edits that the last failure lost
// A run of keystrokes in one input is one edit of the word it started from, and one step back in history.
let typing = null; // { input, name, word, isInHistory, list }
let early = null; // { url, asking, answer }: a flip that was asked for as its bit went down

const workbench = () => document.getElementById("workbench");
const bitButtons = (bit) => workbench()?.querySelectorAll(`.bits button[value="${bit}"]`) ?? [];

function wordOf(form) {
  return Object.fromEntries([...form.querySelectorAll("input[type=hidden]")].map((input) => [input.name, input.value]));
}

const urlOf = (word, name, value) =>
  `${workbench().getAttribute("action")}?${new URLSearchParams({ ...word, [name]: value })}`;

// Draws a flip ahead of its answer. Doing it again takes it back.
function toggleFlip({ name, value, word }) {
  if (name !== "flip" || word) return;
  for (const button of bitButtons(value)) {
    button.textContent = button.textContent === "0" ? "1" : "0";
    button.classList.toggle("unconfirmed");
  }
}

function request(edit) {
  if (edit.run && waiting.at(-1)?.run === edit.run) waiting.pop();
  waiting.push(edit);
  typing = edit.run;
  unmade = [];
  toggleFlip(edit);
  if (!current) sendAll();
}

async function sendAll() {
  while ((current = waiting[0])) {
    await settled(); // a paste or Back may be about to change the word
    if (!workbench()) waiting.length = 0;
    if ((current = waiting.shift())) await send(current);
  }
}

function send(edit) {
  const origin = edit.run ?? edit;
  if (edit.run && !origin.word) Object.assign(origin, { word: wordOf(workbench()), name: origin.input.name });
  const url = urlOf(origin.word ?? wordOf(workbench()), origin.name, edit.value);
  const ahead = early?.url === url ? early : null;
  early = null;
  async function ask(resource, options) {
    options.signal.addEventListener("abort", () => ahead?.asking.abort());
    return (await ahead?.answer) ?? fetch(resource, options);
  }
  return htmx.ajax("GET", url, { target: "#main", swap: "innerMorph", fetch: ask, edit, onFailure });
}

// Takes back every edit that has had no answer, and returns them.
function withdraw() {
  const edits = waiting.splice(0);
  if (current?.ctx && !current.isOver) edits.unshift(Object.assign(current, { isOver: true }));
  edits.forEach(toggleFlip);
  return edits;
}

// The edits behind a failed one were meant for the word that it would have made, so they go too.
function onFailure() {
  unmade = withdraw();
  resetControls(workbench());
  return retry;
}

function retry() {
  for (const edit of unmade) request({ ...edit, ctx: null, isOver: false });
}

function cancel() {
  withdraw();
  current?.ctx?.request.abort();
  typing = null;
  unmade = [];
}

// Morphing changes attributes, which a control that someone has touched no longer follows.
function resetControls(scope) {
  const isPending = (control) => waiting.some((edit) => control === (edit.run?.input ?? edit.control));
  for (const control of scope.querySelectorAll("input:not([type=file]), textarea, select")) {
    if (isPending(control) || (control === typing?.input && control === document.activeElement)) continue;
    if (control.options) control.selectedIndex = Math.max(0, [...control.options].findIndex((o) => o.defaultSelected));
    else if (control.value !== control.defaultValue) {
      const isAllSelected = control.selectionEnd - control.selectionStart === control.value.length;
      control.value = control.defaultValue;
      if (isAllSelected && control === document.activeElement) control.select();
    }
  }
}

// In another variant the typed value may belong to a field of another name. With that field's id, the input is
// morphed into it, and so keeps its focus, its caret and a phone's keyboard.
function follow(run, fragment) {
  const id = fragment.getElementById("workbench")?.dataset.followed || run.name;
  if (!id.startsWith("f.") || !run.input.isConnected) return;
  document.getElementById(id)?.removeAttribute("id");
  run.input.id = id;
  // A field that is chosen from a list, such as a predicate, gets its list once the typing ends.
  const heir = fragment.getElementById(id);
  run.list = heir?.options && run === typing && run.input === document.activeElement ? heir : null;
  run.list?.replaceWith(run.input.cloneNode());
}

// Where a swap did replace the element, the focus goes to whatever now stands for the same thing.
function restoreFocus({ element, id, bit, value, selection }) {
  if (bit) return [...bitButtons(bit)].find((button) => button.offsetParent)?.focus({ preventScroll: true });
  const heir = element.isConnected ? element : document.getElementById(id);
  (heir ?? document.getElementById("word-text")).focus({ preventScroll: true });
  if (heir === element || element !== typing?.input || !heir?.matches("input")) return;
  typing.input = Object.assign(heir, { value });
  heir.setSelectionRange(...selection);
}

// What must stay under the pointer when messages above it come and go.
const anchor = () =>
  document.activeElement.closest("#workbench :is(input, select, .bits button)") ?? workbench()?.querySelector(".grid");

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.edit) ctx.edit.ctx = ctx;
});

document.addEventListener("htmx:before:swap", (event) => {
  const { ctx, tasks } = event.detail;
  const { edit, hx } = ctx;
  if (edit?.isOver) return event.preventDefault();
  if (!workbench() || !ctx.target.contains(workbench())) return;
  if (edit) {
    edit.isOver = true;
    const isRepeated = hx.pushurl === location.pathname + location.search;
    if (hx.pushurl && (edit.run?.isInHistory || isRepeated)) [hx.replaceurl, hx.pushurl] = [hx.pushurl, undefined];
    else if (hx.pushurl && edit.run) edit.run.isInHistory = true;
    if (edit.run) follow(edit.run, tasks[0].fragment);
    ctx.anchored = { tag: anchor().tagName, top: anchor().getBoundingClientRect().top };
  }
  const element = document.activeElement;
  if (!workbench().contains(element)) return;
  const { id, value, selectionStart, selectionEnd } = element;
  const bit = element.matches(".bits button") ? value : "";
  ctx.focus = { element, id, bit, value, selection: [selectionStart, selectionEnd] };
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!workbench() || !ctx.target.contains(workbench())) return;
  if (ctx.focus) restoreFocus(ctx.focus);
  if (ctx.edit) resetControls(ctx.target);
  if (ctx.anchored?.tag === anchor().tagName) scrollBy(0, anchor().getBoundingClientRect().top - ctx.anchored.top);
  waiting.forEach(toggleFlip);
});

document.addEventListener("htmx:before:history:restore", cancel);

document.addEventListener("input", ({ target }) => {
  if (target.form?.id === "source") cancel(); // their answers would overwrite what is being typed there
  if (target.form?.id !== "workbench") return;
  if (target.options) request({ name: target.name, value: target.value, control: target });
  else request({ value: target.value, run: typing?.input === target ? typing : { input: target } });
});

// With its text already read, the swap needs no further task, and makes the click's own frame.
async function readAhead(url, signal) {
  const response = await fetch(url, { headers: { "HX-Request-Type": "partial", "HX-Target": "main#main" }, signal });
  const text = await response.text();
  return Object.assign(response, { text: () => text });
}

// A press lasts longer than the server takes, so the answer is there by the time it becomes a click.
document.addEventListener("pointerdown", ({ target }) => {
  if (current || !target.matches("#workbench .bits button")) return;
  const url = urlOf(wordOf(workbench()), "flip", target.value);
  const asking = new AbortController();
  early = { url, asking, answer: readAhead(url, asking.signal).catch(() => null) };
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.id !== "workbench") return;
  event.preventDefault();
  if (submitter?.name === "flip") {
    request({ name: "flip", value: submitter.value, word: submitter.closest(".repairs") && wordOf(form) });
  } else if (unmade.length) retry();
  else endTyping();
});

// The input then shows the value as the word has it.
function endTyping() {
  const { input, list } = typing ?? {};
  typing = null;
  if (current) return;
  if (list) {
    const hadFocus = input === document.activeElement;
    input.replaceWith(list);
    if (hadFocus) list.focus();
  }
  resetControls(workbench());
}

// Elsewhere the word may be replaced altogether, so coming back starts a new run.
document.addEventListener("focusin", ({ target }) => {
  if (typing && !current && target !== typing.input && typing.input.isConnected) endTyping();
});
