// What every page has: preferences, copying, filters and keys. Listeners sit on the document, as htmx swaps content.

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (root.dataset.theme ?? (prefersDark.matches ? "dark" : "light")) === "dark";
const isMsbLeft = () => root.dataset.bitOrder === "msb";
let announcement;

// A message with a button stays until it is replaced.
export function announce(text, button) {
  const toast = document.getElementById("announcer");
  toast.replaceChildren(text, ...(button ? [button] : []));
  clearTimeout(announcement);
  if (!button) announcement = setTimeout(() => toast.replaceChildren(), 2500);
}

function showPreferences() {
  document.getElementById("theme").ariaPressed = isDark();
  document.getElementById("bit-order").ariaPressed = isMsbLeft();
}

function prefer(name, value) {
  root.dataset[name] = value;
  showPreferences();
  try {
    localStorage.setItem(`isaview.${name}`, value);
  } catch {
    // Storage is blocked: the choice lasts for this page.
  }
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    announce("Copied");
  } catch {
    // Plain HTTP on another host than localhost has no clipboard API.
    const focused = document.activeElement;
    const holder = Object.assign(document.createElement("textarea"), { value: text, className: "offscreen" });
    focused.after(holder);
    holder.select();
    announce(document.execCommand("copy") ? "Copied" : "The browser did not allow copying");
    holder.remove();
    focused.focus();
  }
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("#theme, #bit-order, [data-copy], [data-copy-link], [data-drawing]");
  if (!control) return;
  if (control.id === "theme") prefer("theme", isDark() ? "light" : "dark");
  else if (control.id === "bit-order") prefer("bitOrder", isMsbLeft() ? "lsb" : "msb");
  else if ("copy" in control.dataset) copy(control.dataset.copy);
  else if ("drawing" in control.dataset) {
    const url = new URL(control.href);
    if (isMsbLeft()) url.searchParams.set("msb", "left");
    else url.searchParams.delete("msb");
    control.href = url;
  } else if (!event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    copy(control.href);
  }
});

document.addEventListener("input", ({ target }) => {
  if (!target.dataset.filter) return;
  const words = target.value.toLowerCase().split(/\s+/);
  const items = [...document.querySelectorAll(target.dataset.filter)];
  for (const item of items) {
    const text = (item.dataset.terms ?? item.textContent).toLowerCase();
    item.hidden = !words.every((word) => text.includes(word));
  }
  const status = target.nextElementSibling;
  if (!status?.matches(".filter-status")) return;
  status.textContent = items.every((item) => item.hidden) ? `Nothing here matches “${target.value.trim()}”.` : "";
});

// A kernel has thousands of lines, so each opens only as it comes into view.
const isOpen = (line) => line.nextElementSibling?.matches(".opened");
const opener = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    opener.unobserve(target);
    if (!isOpen(target)) target.querySelector(".address").click();
  }
});

document.addEventListener("click", ({ target }) => {
  if (target.id !== "every-grid") return;
  const opens = target.ariaPressed !== "true";
  target.ariaPressed = opens;
  opener.disconnect();
  for (const line of document.querySelectorAll(".listing > .line")) {
    if (opens) opener.observe(line);
    else if (isOpen(line)) line.querySelector(".address").click();
  }
});

function moveInResults(event) {
  const stops = [...document.querySelectorAll("[data-search], .hits .name")];
  const at = stops.indexOf(event.target);
  const next = at >= 0 && stops[at + (event.key === "ArrowDown" ? 1 : -1)];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.key === "/" && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    const box = document.querySelector("[data-search]") ?? document.getElementById("site-search");
    box.focus();
    box.select();
  } else if (event.key === "Enter" && !event.shiftKey && event.target.matches("[data-submits]")) {
    event.preventDefault();
    event.target.form.requestSubmit();
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") moveInResults(event);
});

// Enter in a live form would reload what is already shown, and lose the link in the address bar.
document.addEventListener("submit", (event) => {
  if (event.target.id === "source" && !event.submitter?.hasAttribute("formaction")) event.preventDefault();
});

prefersDark.addEventListener("change", showPreferences);
showPreferences();
