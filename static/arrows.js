// Branch arrows beside a listing. The server gives each its lane; they are drawn here because rows differ in height.

import { svg } from "./svg.js";

const HEAD = 4;

function draw(listing) {
  const drawing = listing.querySelector(":scope > .arrows");
  const arrows = JSON.parse(listing.dataset.jumps);
  const right = parseFloat(getComputedStyle(drawing).width);
  const step = (right - 2 * HEAD) / Math.max(...arrows.map(([, , lane]) => lane), 1);
  // An end on another page is "above" or "below".
  const heightOf = (end) => {
    const line = document.getElementById(end);
    return line ? line.offsetTop + line.offsetHeight / 2 : end === "above" ? 0 : listing.clientHeight;
  };
  const paths = arrows.map(([source, target, lane, isBack]) => {
    const [from, to] = [heightOf(source), heightOf(target)];
    const [x, way] = [right - HEAD - Math.max(lane * step, HEAD), Math.sign(to - from)];
    const start = document.getElementById(source) ? `M${right},${from} H${x + 3} q-3,0 -3,${3 * way}` : `M${x},${from}`;
    const arrival = document.getElementById(target) ? `V${to - 3 * way} q0,${3 * way} 3,${3 * way} H${right} m-${HEAD},-3 l${HEAD},3 l-${HEAD},3` : `V${to}`;
    const hook = `v${5 * way} m-2.5,${-3 * way} l2.5,${3 * way} l2.5,${-3 * way}`; // lane 0: there was no room for it
    const ring = `M${right},${from + 4} H${x} v-8 H${right} m-${HEAD},-3 l${HEAD},3 l-${HEAD},3`;
    const d = source === target ? ring : `${start} ${lane ? arrival : hook}`;
    return svg("path", { d, class: isBack ? "back" : "", "data-ends": `${source} ${target}` });
  });
  drawing.replaceChildren(...paths);
}

const resized = new ResizeObserver((entries) => entries.forEach(({ target }) => target.isConnected && draw(target)));

function watch() {
  resized.disconnect();
  for (const listing of document.querySelectorAll(".listing[data-jumps]")) resized.observe(listing);
}

export function lightArrows(line) {
  for (const path of document.querySelectorAll(".arrows .lit")) path.classList.remove("lit");
  for (const path of line?.parentElement.querySelectorAll(`.arrows [data-ends~="${line.id}"]`) ?? []) path.classList.add("lit");
}

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => ["main", "result"].includes(ctx.target.id) && watch());
watch();
