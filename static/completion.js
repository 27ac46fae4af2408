// Offers mnemonics, modifiers and operands under any input that has `data-complete`.

const list = Object.assign(document.createElement("ul"), { id: "completions", className: "completions", hidden: true });
list.role = "listbox";
list.ariaLabel = "Completions";
list.tabIndex = -1;
document.body.append(list);

const ruler = document.createElement("canvas").getContext("2d");
let input = null;
let offers = [];
let lineStart = 0;
let chosen = -1;
let asking = null;

function close() {
  asking?.abort();
  list.hidden = true;
  input?.removeAttribute("aria-activedescendant");
}

function choose(index) {
  chosen = index;
  [...list.children].forEach((item, at) => (item.ariaSelected = at === chosen));
  list.children[chosen]?.scrollIntoView({ block: "nearest" });
  if (chosen >= 0) input.setAttribute("aria-activedescendant", list.children[chosen].id);
}

function accept(offer) {
  // The rest of the word under the caret goes too, so that a modifier can be swapped in place.
  const rest = input.value.slice(input.selectionStart).match(/^\w*/)[0];
  input.setRangeText(offer.text, lineStart + offer.start, input.selectionStart + rest.length, "end");
  close();
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function place(line) {
  const style = getComputedStyle(input);
  const box = input.getBoundingClientRect();
  ruler.font = `${style.fontSize} ${style.fontFamily}`;
  const left = box.left + ruler.measureText(line.slice(0, offers[0].start)).width - input.scrollLeft;
  const lines = input.value.slice(0, lineStart).split("\n").length;
  const below = parseFloat(style.paddingTop) + lines * parseFloat(style.lineHeight) - input.scrollTop + 4;
  const top = input.type === "textarea" ? Math.min(box.bottom, box.top + below) : box.bottom;
  list.style.left = `${scrollX + Math.max(4, Math.min(left, document.body.clientWidth - list.offsetWidth - 4))}px`;
  list.style.top = `${scrollY + top + 2}px`;
}

function itemFor(offer, index) {
  const item = Object.assign(document.createElement("li"), { id: `completion-${index}` });
  item.role = "option";
  item.append(Object.assign(document.createElement("code"), { textContent: offer.text }), offer.detail);
  item.addEventListener("click", () => accept(offer));
  return item;
}

async function suggest() {
  close();
  const before = input.value.slice(0, input.selectionStart);
  lineStart = before.lastIndexOf("\n") + 1;
  const line = before.slice(lineStart);
  if (!line.trim() || line.length > 500) return;
  const { arch, wave } = input.form.elements;
  const query = new URLSearchParams({ arch: input.dataset.complete || arch.value, wave: wave?.value ?? "", text: line });
  const { signal } = (asking = new AbortController());
  try {
    const response = await fetch(`${document.body.dataset.root}/api/v1/complete?${query}`, { signal });
    offers = (await response.json()).offers ?? [];
  } catch {
    return; // overtaken by the next keystroke, or offline: the input works without offers
  }
  if (!offers.length || signal.aborted) return;
  list.replaceChildren(...offers.map(itemFor));
  list.hidden = false;
  input.setAttribute("aria-controls", list.id);
  input.ariaAutoComplete = "list";
  place(line);
  choose(-1);
}

document.addEventListener("input", (event) => {
  if (!event.target.matches("[data-complete]")) return;
  input = event.target;
  if (!event.inputType || event.inputType === "insertFromPaste") close(); // an offer was taken, or text pasted
  else suggest();
});

// Capturing, so that Enter takes an offer before it submits. Nothing is taken unless an arrow key chose it, or by Tab
// in the middle of a word: Enter still starts a line, and Tab still leaves.
document.addEventListener(
  "keydown",
  (event) => {
    if (event.target !== input) return;
    if (list.hidden || event.shiftKey) return void (event.key === "Escape" && close());
    const typed = input.value.slice(lineStart + offers[0].start, input.selectionStart).toLowerCase();
    const isMidWord = typed && typed !== offers[0].text.toLowerCase();
    if (event.key === "ArrowDown") choose((chosen + 1) % offers.length);
    else if (event.key === "ArrowUp") choose((chosen <= 0 ? offers.length : chosen) - 1);
    else if (event.key === "Enter" && chosen >= 0) accept(offers[chosen]);
    else if (event.key === "Tab" && (chosen >= 0 || isMidWord)) accept(offers[Math.max(chosen, 0)]);
    else if (event.key === "Escape") close();
    else return void (["ArrowLeft", "ArrowRight", "Home", "End", "Enter"].includes(event.key) && close());
    event.preventDefault();
  },
  true,
);

list.addEventListener("pointerdown", (event) => event.preventDefault()); // the input keeps the focus
document.addEventListener("pointerdown", ({ target }) => list.contains(target) || close());
document.addEventListener("focusout", ({ target }) => target === input && close());
