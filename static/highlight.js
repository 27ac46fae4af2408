// Lights up everything that belongs to the fields being pointed at or focused, and moves focus with the arrow keys.

let lit = [];
let pointed = null;

function light(element) {
  for (const old of lit) old.classList.remove("lit");
  lit = [];
  const source = element?.closest?.("[data-f]");
  // A comparison holds two words, and lights a field in both.
  const scope = source?.closest(".comparison") ?? source?.closest(".linked");
  if (!scope) return;
  const names = source.dataset.f.split(" ");
  lit = [...scope.querySelectorAll("[data-f]")].filter((other) =>
    other.dataset.f.split(" ").some((name) => names.includes(name)),
  );
  for (const other of lit) other.classList.add("lit");
}

document.addEventListener("pointerover", ({ target }) => {
  pointed = target.closest("[data-f]");
  light(pointed ?? document.activeElement);
});
document.addEventListener("focusin", ({ target }) => light(target));
document.addEventListener("focusout", () => light(pointed));
document.addEventListener("htmx:after:swap", () =>
  light(document.activeElement.closest("[data-f]") ?? (pointed?.isConnected ? pointed : null)),
);

// A group is one tab stop. Among bits, up and down move by a row.
document.addEventListener("keydown", (event) => {
  const group = event.target.closest("[data-arrows]");
  if (!group || event.altKey || event.ctrlKey || event.metaKey) return;
  const stops = [...group.querySelectorAll("[tabindex]")].filter((stop) => stop.offsetParent);
  const style = getComputedStyle(group);
  const forward = style.direction === "rtl" ? -1 : 1;
  const row = Number(style.getPropertyValue("--columns"));
  const at = stops.indexOf(event.target);
  const destinations = { ArrowRight: at + forward, ArrowLeft: at - forward, Home: 0, End: stops.length - 1 };
  if (at < 0) Object.assign(destinations, { ArrowRight: 0, ArrowLeft: 0 });
  if (event.target.matches(".bits button")) Object.assign(destinations, { ArrowDown: at + row, ArrowUp: at - row });
  if (!(event.key in destinations)) return;
  event.preventDefault();
  stops[destinations[event.key]]?.focus();
});
