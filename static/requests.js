// What happens when an htmx request is slow or fails: the page stays, says what went wrong, and offers to ask again.

import { announce } from "./site.js";

const HANDS_OVER = "#main :is([data-copy], [data-copy-link], .actions a)"; // controls that pass on what is shown
const open = new Map(); // the context of each request that will redraw the page: { done, resolve }
let hasFailed = false; // the last of them

const redrawsPage = (ctx) => ["main", "result"].includes(ctx.target?.id);
const isOurPage = (text) => text.includes("· isaview</title>");

export async function settled() {
  while (open.size) await Promise.all([...open.values()].map(({ done }) => done));
}

// An error page of ours belongs where it was asked for, unless the server is at fault or it would replace a word
// that is being edited. Anyone else's page, such as a proxy's, never does.
function causeOfFailure({ response: { status }, text, onFailure }) {
  if (!isOurPage(text)) {
    return status >= 400 || /<html[\s>]/i.test(text) ? `The server did not answer (status ${status} on the way).` : "";
  }
  if (status < (onFailure ? 400 : 500)) return "";
  return new DOMParser().parseFromString(text, "text/html").querySelector("[role=alert]").textContent;
}

function askAgain({ request, sourceElement: source, target, swap, select, push, replace, values }) {
  htmx.ajax(request.method, request.action, { source, target, swap, select, push, replace, values });
}

// A request's own `onFailure` undoes what it drew ahead, and gives the function that tries again.
function fail(ctx, cause) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "button retry" });
  const retry = ctx.onFailure?.() ?? (() => askAgain(ctx));
  button.textContent = "Try again";
  button.addEventListener("click", retry, { once: true });
  if (redrawsPage(ctx)) {
    hasFailed = true;
    ctx.target.classList.toggle("stale", !ctx.onFailure);
    return announce(`${cause} ${ctx.onFailure ? "The edit was not made." : "The page is out of date."}`, button);
  }
  const problem = Object.assign(document.createElement("p"), { className: "problem error", role: "alert" });
  problem.append(cause, button);
  if (ctx.onFailure) ctx.target.before(problem); // its target holds what someone is typing
  else ctx.target.replaceChildren(problem);
}

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (!redrawsPage(ctx)) return;
  const entry = {};
  entry.done = new Promise((resolve) => (entry.resolve = resolve));
  open.set(ctx, entry);
  ctx.target.classList.add("awaited");
  document.querySelector("#announcer:has(.retry)")?.replaceChildren();
});

document.addEventListener("htmx:after:request", (event) => {
  const cause = causeOfFailure(event.detail.ctx);
  if (!cause) return;
  event.preventDefault();
  fail(event.detail.ctx, cause);
});

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  if (ctx?.target) fail(ctx, "The server did not answer.");
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!redrawsPage(ctx)) return;
  hasFailed = false;
  for (const part of document.querySelectorAll(".stale")) part.classList.remove("stale");
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const entry = open.get(ctx);
  if (!entry) return;
  open.delete(ctx);
  if (![...open.keys()].some(({ target }) => target === ctx.target)) ctx.target.classList.remove("awaited");
  entry.resolve();
});

// An answer that came after Back would draw its page, and write its link, over the one that Back returned to.
document.addEventListener("htmx:before:history:restore", () => open.forEach((_, ctx) => ctx.request.abort?.()));

// Repair and Try again go away when pressed, so a double click's second half would hit whatever comes in their place.
let hasGone = false;
document.addEventListener(
  "click",
  (event) => {
    if (event.detail <= 1) hasGone = Boolean(event.target.closest(".retry, .repairs button"));
    else if (hasGone) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

// Copy waits for the answers under way, so that it gives the new word and not the one still drawn.
document.addEventListener(
  "click",
  async (event) => {
    const pressed = event.target.closest(HANDS_OVER);
    if (!pressed || !open.size || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    const name = pressed.textContent;
    while (open.size) {
      await settled();
      await new Promise((resolve) => setTimeout(resolve)); // by now a queued edit has been sent
    }
    if (hasFailed) return;
    const control = [...document.querySelectorAll(HANDS_OVER)].find((other) => other.textContent === name);
    if (control) control.click();
    else announce(`The new page has no “${name}”`);
  },
  true,
);
