// A function's listing: following a value or a wait, moving by keyboard, and opening its graph.
// What is followed stands in the address as `follow=at-1f0-r-R4`, so that it outlasts a reload and a change of page.

import { lightArrows } from "./arrows.js";

const FOLLOWED = ".line :is([data-r], [data-setters])";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function unmark(...names) {
  for (const name of names) for (const marked of all(`.listing .${name}`)) marked.classList.remove(name);
}

function point({ target }) {
  const line = target.closest?.(".listing > .line");
  unmark("setter");
  for (const id of line?.querySelector("[data-setters]")?.dataset.setters.split(" ") ?? []) document.getElementById(id)?.classList.add("setter");
  lightArrows(line);
}

document.addEventListener("pointerover", point);
document.addEventListener("focusin", point);

function remember(followed) {
  const url = new URL(location);
  url.search = url.search.replace(/[?&]follow=[^&]*/, "") + (followed ? `&${new URLSearchParams({ follow: followed })}` : "");
  url.search = url.search.replace(/^\?&/, "");
  history.replaceState(history.state, "", url);
}

function closePanel() {
  document.getElementById("followed")?.remove();
  unmark("writer", "reader", "awaited-line", "chosen", "same-value");
}

async function follow(followed) {
  closePanel();
  const anchor = followed.match(/^.*?at-\w+/)?.[0];
  const form = (document.getElementById(anchor)?.closest(".function") ?? document).querySelector("form.questions");
  if (!form) return;
  const panel = Object.assign(document.createElement("aside"), { id: "followed", tabIndex: -1, ariaLabel: "Followed value" });
  const close = Object.assign(document.createElement("button"), { type: "button", className: "button close", textContent: "Close" });
  const answer = Object.assign(document.createElement("div"), { ariaLive: "polite", textContent: "Following…" });
  panel.append(close, answer);
  form.closest(".function").append(panel);
  const values = { ...Object.fromEntries(new FormData(form)), follow: followed };
  await htmx.ajax(form.method.toUpperCase(), `${form.dataset.base}/follow`, { source: answer, target: answer, swap: "innerHTML", values });
  return panel;
}

function markAnswer(answer) {
  const registers = answer.dataset.registers.split(",");
  const markLine = (id, mark) => {
    const line = document.getElementById(id);
    line?.classList.add(mark);
    for (const token of line && mark !== "awaited-line" ? all("[data-r]", line) : []) {
      const fits = mark === "chosen" ? token.dataset.use === answer.dataset.use : token.dataset.use.includes(mark[0]);
      if (fits && token.dataset.r.split(",").some((name) => registers.includes(name))) token.classList.add("same-value");
    }
  };
  markLine(answer.dataset.line, "chosen");
  for (const list of all("[data-mark]", answer)) for (const id of list.dataset.lines.split(" ")) markLine(id, list.dataset.mark);
}

async function choose(token) {
  const line = token.closest(".line");
  const followed = token.dataset.r ? `${line.id}-${token.dataset.use}-${token.dataset.r}` : line.id;
  remember(followed);
  const panel = await follow(followed);
  const covered = line.getBoundingClientRect().bottom - panel.getBoundingClientRect().top;
  if (panel.isConnected && covered > 0 && line.getBoundingClientRect().top < innerHeight) scrollBy(0, covered + 8);
  return panel;
}

function dismiss() {
  const hadFocus = document.getElementById("followed")?.contains(document.activeElement);
  const line = document.querySelector(".line.chosen");
  closePanel();
  remember("");
  if (hadFocus) line?.querySelector(".address").focus();
}

// Capturing, so that the line does not also open its grid.
document.addEventListener(
  "click",
  (event) => {
    const token = event.target.closest(FOLLOWED);
    if (event.target.closest("#followed > .close")) dismiss();
    if (!token || !getSelection().isCollapsed) return;
    event.preventDefault();
    choose(token);
  },
  true,
);

// A link to a line that is on this page need not load the page again.
document.addEventListener(
  "click",
  ({ target }) => {
    const link = target.closest(":is(#followed, .flow-graph) a");
    const hash = link?.getAttribute("href").match(/#.+/)?.[0];
    if (hash && document.getElementById(hash.slice(1))) link.setAttribute("href", hash);
  },
  true,
);

function focusOn(stop) {
  if (stop?.matches(FOLLOWED)) Object.assign(stop, { tabIndex: -1, role: "button" });
  stop?.focus();
}

function neighbour(line, way) {
  do line = line[way];
  while (line && !line.matches(".line"));
  return line?.querySelector(".address");
}

document.addEventListener("keydown", async (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (key === "Escape" && document.getElementById("followed")) return dismiss();
  const line = target.closest(".listing > .line");
  if (!line) return;
  const stops = all(`.address, .branch, ${FOLLOWED}`, line);
  const moves = {
    ArrowRight: () => stops[stops.indexOf(target) + 1],
    ArrowLeft: () => stops[stops.indexOf(target) - 1],
    ArrowDown: () => neighbour(line, "nextElementSibling"),
    ArrowUp: () => neighbour(line, "previousElementSibling"),
  };
  if (key in moves) {
    event.preventDefault();
    focusOn(moves[key]());
  } else if (["Enter", " "].includes(key) && target.matches(FOLLOWED)) {
    event.preventDefault();
    const panel = await choose(target);
    if (document.activeElement === target) panel?.focus();
  }
});

async function openGraph(figure) {
  try {
    const { drawGraph } = await import("./graph.js");
    await drawGraph(figure);
  } catch {
    figure.querySelector(".canvas").textContent = "The graph could not be drawn. Graphviz can draw the .dot file.";
  }
}

let postponed = null; // a long link's listing arrives after its page, with another address

function restore() {
  const followed = new URLSearchParams(location.search).get("follow") ?? postponed;
  postponed = document.querySelector(".listing") ? null : followed;
  if (followed) follow(followed);
}

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!ctx.target.isConnected) return; // something else was chosen meanwhile
  if (ctx.target.id === "main") return restore();
  all(":scope > .answer", ctx.target).forEach(markAnswer);
  all(":scope > .flow-graph", ctx.target).forEach(openGraph);
});
restore();
