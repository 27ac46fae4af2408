// Keeps the panel of `templates/run/` in step with the page's code and with what is typed. What was typed lives in the
// address bar, so that a link, Back and reload all have it.

const CARRIES_VALUES = ":is(#trial, #workbench, .reading) [data-copy-link], #trial .to-bits";
const byId = (id) => document.getElementById(id);
const linkToCode = () => byId("trial-link") && new URL(byId("trial-link").href);
let typed = typedInAddress();
let drawn = byId("trial-link")?.matches("[data-is-drawn]") ? wanted() : ""; // what the panel shows
let isAsking = false;
let isNear = false;
let typing = null; // the control whose run of keystrokes is the last step in history

function typedInAddress() {
  const ownsText = !linkToCode()?.searchParams.has("hex") && !document.forms.source;
  const isOwn = ([name]) => name.startsWith("set.") || name === "step" || (name === "text" && ownsText);
  return new Map([...new URLSearchParams(location.search)].filter(isOwn));
}

function withTyped(address) {
  const url = new URL(address);
  for (const [name, value] of typed) url.searchParams.set(name, value);
  return url.href;
}

// A listing runs only once someone asks, which gives it a step.
function wanted() {
  const isOpen = linkToCode() && (typed.has("step") || !byId("try-it").matches("[data-asked-for]"));
  byId("try-it")?.classList.toggle("is-open", Boolean(isOpen));
  return isOpen ? withTyped(linkToCode()) : "";
}

// One request at a time, for the latest state. The answer to an earlier one would undo what was typed since.
async function follow() {
  while (!isAsking && isNear && wanted() && wanted() !== drawn) {
    const asked = wanted();
    const [path, query] = asked.split("?");
    const values = Object.fromEntries(new URLSearchParams(query));
    const options = { source: byId("trial-link"), target: "#trial", swap: "innerMorph", values };
    isAsking = true;
    byId("trial").classList.add("waiting");
    document.querySelector("#try-it > .problem")?.remove();
    await htmx.ajax("POST", path, { ...options, asked, onFailure: () => follow });
    isAsking = false;
    byId("trial")?.classList.remove("waiting");
    if (drawn !== asked && wanted() === asked) return;
  }
}

// Nothing is asked for until the panel is about to be seen, so editing a word costs no more than it did without it.
const watcher = new IntersectionObserver(
  (entries) => {
    isNear = entries.at(-1).isIntersecting;
    follow();
  },
  { rootMargin: "300px" },
);

function watch() {
  watcher.disconnect();
  if (!byId("trial")?.firstChild) drawn = "";
  wanted();
  if (byId("try-it")) watcher.observe(byId("try-it"));
}

function change(name, value, isNewStep) {
  typed.set(name, value);
  if (!history.state?.htmx) history.replaceState({ htmx: true }, "");
  history[isNewStep ? "pushState" : "replaceState"](history.state, "", withTyped(location.href));
  isNear = true;
  follow();
}

function showStep() {
  const list = byId("trial-steps");
  const line = list?.querySelector("label:has(:checked)");
  if (!line) return;
  const least = line.offsetTop + line.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(line.offsetTop, Math.max(list.scrollTop, least));
}

document.addEventListener("input", ({ target }) => {
  const isSameRun = typing === target.name;
  typing = target.form?.id === "trial-form" ? target.name : null;
  if (!typing) return;
  if (target.type !== "radio") target.defaultValue = target.value; // which the workbench resets its page's controls to
  change(target.name, target.value, !isSameRun);
});

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("[data-asked-for] > #trial-link") && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    change("step", "last", true);
  } else if (target.matches("#trial [data-step]")) {
    const steps = [...byId("trial-form").querySelectorAll("[name=step]")];
    const moved = steps.findIndex((step) => step.checked) + Number(target.dataset.step);
    (({ first: steps[0], last: steps.at(-1) })[target.dataset.step] ?? steps[moved])?.click();
    showStep();
  }
});

// A link is copied with what was typed, even if its answer is still on the way.
document.addEventListener(
  "click",
  ({ target }) => {
    if (target.matches(CARRIES_VALUES) && linkToCode()) target.href = withTyped(target.href);
  },
  true,
);

document.addEventListener("submit", (event) => event.target.id === "trial-form" && event.preventDefault());

document.addEventListener("htmx:before:swap", (event) => {
  const { asked } = event.detail.ctx;
  if (asked && asked !== wanted()) event.preventDefault();
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.asked) {
    drawn = ctx.asked;
    // Morphing changes attributes, which a control that someone has touched no longer follows.
    for (const control of byId("trial").querySelectorAll(":is(input, textarea):not([inert] *)")) {
      if (control.type === "radio") control.checked = control.defaultChecked;
      else if (control.value !== control.defaultValue) control.value = control.defaultValue;
    }
    showStep();
  } else if (["main", "result"].includes(ctx.target.id)) {
    typing = null;
    if (typed.size && linkToCode()) history.replaceState(history.state, "", withTyped(location.href));
    watch();
  }
});

document.addEventListener("htmx:before:history:restore", () => (typed = typedInAddress()));
watch();
