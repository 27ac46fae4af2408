// Sends the workbench's edits one at a time, each on the word that the one before it made, so that none is lost.

import { announce } from "./site.js";

const waiting = []; // edits: { name, value, typing }
let current = null;
// A run of keystrokes in one input is one edit of the word it started from, and one step back in history.
let typing = null; // { input, name, start, isInHistory }
let early = null; // { url, answer }: a flip that was asked for as its bit went down

const workbench = () => document.getElementById("workbench");
const bitButtons = (bit) => workbench()?.querySelectorAll(`.bits button[value="${bit}"]`) ?? [];

function wordOf(form) {
  return Object.fromEntries([...form.querySelectorAll("input[type=hidden]")].map((input) => [input.name, input.value]));
}

const urlOf = (word, { name, value }) =>
  `${workbench().getAttribute("action")}?${new URLSearchParams({ ...word, [name]: value })}`;

function showFlip({ name, value }) {
  if (name !== "flip") return;
  for (const button of bitButtons(value)) {
    button.textContent = button.textContent === "0" ? "1" : "0";
    button.classList.add("changed");
  }
}

function request(edit) {
  if (edit.typing && waiting.at(-1)?.typing === edit.typing) waiting.pop();
  waiting.push(edit);
  typing = edit.typing;
  showFlip(edit);
  if (!current) sendAll();
}

async function sendAll() {
  while (workbench() && (current = waiting.shift())) {
    const form = workbench();
    const word = current.typing ? (current.typing.start ??= wordOf(form)) : wordOf(form);
    const url = urlOf(word, current);
    const answer = early?.url === url ? early.answer : null;
    early = null;
    const ask = async (...request) => (await answer) ?? fetch(...request);
    await htmx.ajax("GET", url, { target: "#main", swap: "innerMorph", fetch: ask });
  }
  waiting.length = 0;
  current = null;
}

// Morphing changes attributes, which a control that someone has touched no longer follows.
function resetControls() {
  const isPending = (control) => waiting.some((edit) => edit.name === control.name);
  for (const control of document.querySelectorAll("#main :is(input:not([type=file]), textarea, select)")) {
    if (isPending(control) || (control === typing?.input && control === document.activeElement)) continue;
    if (control.options) control.selectedIndex = Math.max(0, [...control.options].findIndex((o) => o.defaultSelected));
    else if (control.value !== control.defaultValue) control.value = control.defaultValue;
  }
}

// Another variant has other elements, so the focus goes to whatever now stands for the same thing.
function restoreFocus(focused, bit, typed) {
  if (bit) [...bitButtons(bit)].find((button) => button.offsetParent)?.focus({ preventScroll: true });
  else if (focused === typing?.input && !focused.isConnected) {
    const inputs = [...workbench().querySelectorAll(".fields input")];
    const heir = inputs.findLast((input) => input.value.toLowerCase() === typed.trim().toLowerCase());
    if (!heir) return;
    typing.input = heir;
    heir.focus();
    heir.setSelectionRange(typed.length, typed.length);
  } else if (!focused.isConnected) document.getElementById("word-text")?.focus({ preventScroll: true });
}

// What must stay under the pointer when messages above it come and go.
const anchor = () =>
  document.activeElement.closest("#workbench :is(input, select, .bits button)") ?? workbench()?.querySelector(".grid");

const isOurs = (event) => current && event.detail.ctx.target?.id === "main";

document.addEventListener("htmx:before:swap", (event) => {
  if (!isOurs(event)) return;
  if (current.isCancelled) return event.preventDefault();
  const { hx, response } = event.detail.ctx;
  if (response.status === 503) {
    announce("The server is busy, so that edit was not made: try again in a few seconds");
    return event.preventDefault();
  }
  if (current.typing && hx.pushurl) {
    if (current.typing.isInHistory) [hx.replaceurl, hx.pushurl] = [hx.pushurl, undefined];
    current.typing.isInHistory = true;
  }
  const focused = document.activeElement;
  current.focus = [focused, focused.matches(".bits button") ? focused.value : "", focused.value];
  current.anchored = anchor()?.tagName;
  current.top = anchor()?.getBoundingClientRect().top;
});

document.addEventListener("htmx:after:swap", (event) => {
  if (!isOurs(event) || !current.focus || !workbench()) return;
  restoreFocus(...current.focus);
  resetControls();
  if (current.anchored === anchor().tagName) scrollBy(0, anchor().getBoundingClientRect().top - current.top);
  waiting.forEach(showFlip);
});

document.addEventListener("htmx:before:history:restore", () => {
  waiting.length = 0;
  typing = null;
  if (current) current.isCancelled = true;
});

document.addEventListener("input", ({ target }) => {
  if (target.form?.id !== "workbench") return;
  if (target.options) return request({ name: target.name, value: target.value, typing: null });
  const run = typing?.input === target ? typing : { input: target, name: target.name };
  request({ name: run.name, value: target.value, typing: run });
});

// With its text already read, the swap needs no further task, and makes the click's own frame.
async function readAhead(url) {
  const response = await fetch(url, { headers: { "HX-Request-Type": "partial", "HX-Target": "main#main" } });
  const text = await response.text();
  return Object.assign(response, { text: () => text });
}

// A press lasts longer than the server takes, so the answer is there by the time it becomes a click.
document.addEventListener("pointerdown", ({ target }) => {
  if (current || !target.matches("#workbench .bits button")) return;
  const url = urlOf(wordOf(workbench()), target);
  early = { url, answer: readAhead(url).catch(() => null) };
});

document.addEventListener("submit", (event) => {
  if (event.target.id !== "workbench") return;
  event.preventDefault();
  if (event.submitter?.name === "flip") request({ name: "flip", value: event.submitter.value, typing: null });
  else typing = null; // Enter ends a run of typing
});

// Elsewhere the word may be replaced altogether, so coming back starts a new run.
document.addEventListener("focusin", ({ target }) => {
  if (!current && target !== typing?.input) typing = null;
});
