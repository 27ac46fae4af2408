// Shows to a finger and to the keyboard the titles that a mouse gets by hovering over a word's parts.

const tip = Object.assign(document.createElement("div"), { className: "tip", hidden: true, role: "tooltip" });
document.body.append(tip);
let pointer = "";

// A bit is left out: it is pressed to flip it, and the label under it has the same title.
function show(element) {
  const titles = [];
  const isPart = element?.closest(":is(.assembly, .control-code, .bits, .legend) [title]") && !element.matches("button");
  for (let at = element; isPart && (at = at.closest("[title]")); at = at.parentElement) titles.push(at.title);
  tip.hidden = !titles.length;
  if (tip.hidden) return;
  tip.textContent = titles.join("\n");
  tip.style.left = "0";
  const box = element.closest("[title]").getBoundingClientRect();
  tip.style.left = `${scrollX + Math.max(4, Math.min(box.left, document.body.clientWidth - tip.offsetWidth - 4))}px`;
  tip.style.top = `${scrollY + box.bottom + 6}px`;
}

document.addEventListener("pointerdown", ({ pointerType }) => (pointer = pointerType));
document.addEventListener("pointerup", ({ target }) => show(pointer === "mouse" ? null : target));
document.addEventListener("keydown", ({ key }) => {
  pointer = "";
  if (key === "Escape") show(null);
});
document.addEventListener("focusin", ({ target }) => pointer || show(target));
document.addEventListener("focusout", () => pointer || show(null));
document.addEventListener("htmx:after:swap", () => show(null));
