// Draws a function's flow graph. This module and the layout library load only when a graph is opened.

import { svg } from "./svg.js";

const LETTER = 7.25; // pixels, at the size that function.css gives the graph's text
const ROW = 17;
const PADDING = 8;
const MARGIN = 16;
const LEAST_READABLE = 0.7;

const sizeOf = ({ rows }) => ({
  width: LETTER * Math.max(...rows.map((row) => row.length)) + 2 * PADDING,
  height: ROW * rows.length + PADDING,
});

function laidOut(sizes, edges) {
  const worker = new Worker(new URL("./graph-layout.js", import.meta.url), { type: "module" });
  worker.postMessage({ sizes, edges });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
  }).finally(() => worker.terminate());
}

// A curve from the first point to the last, that the points between them steer.
function curve([first, ...rest]) {
  const steps = rest.slice(0, -1).map(({ x, y }, at) => `Q${x},${y} ${(x + rest[at + 1].x) / 2},${(y + rest[at + 1].y) / 2}`);
  return `M${first.x},${first.y} ${steps.join(" ")} L${rest.at(-1).x},${rest.at(-1).y}`;
}

function loopBeside({ x, y, width }) {
  const edge = x + width / 2;
  return `M${edge},${y + 10} C${edge + 28},${y + 16} ${edge + 28},${y - 16} ${edge},${y - 10}`;
}

function block({ rows, href, classes }, { x, y, width, height }) {
  const texts = rows.map((row, at) => svg("text", { x: PADDING, y: ROW * (at + 1) }, row));
  const link = { href, class: classes, transform: `translate(${x - width / 2} ${y - height / 2})` };
  return svg("a", link, svg("rect", { width, height, rx: 5 }), ...texts);
}

function arrowhead(id) {
  const shape = { id, viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 8, markerHeight: 8, markerUnits: "userSpaceOnUse", orient: "auto" };
  return svg("marker", shape, svg("path", { d: "M0,0 L8,4 L0,8 z" }));
}

let drawn = 0;

export async function drawGraph(figure) {
  const { blocks, edges } = JSON.parse(figure.dataset.graph);
  const canvas = figure.querySelector(".canvas");
  const { places, routes } = await laidOut(blocks.map(sizeOf), edges.filter(({ source, target }) => source !== target));
  const head = `arrowhead-${drawn++}`;
  const paths = edges.map(({ source, target, kind }) => {
    const d = source === target ? loopBeside(places[source]) : curve(routes.shift());
    return svg("path", { d, class: kind, "marker-end": `url(#${head})` });
  });
  const drawing = svg("svg", {}, arrowhead(head), ...paths, ...blocks.map((each, at) => block(each, places[at])));
  canvas.replaceChildren(drawing);
  const box = drawing.getBBox(); // the library's own size leaves out the edges
  const [left, width, height] = [box.x - MARGIN, box.width + 2 * MARGIN, box.height + 2 * MARGIN];
  drawing.setAttribute("viewBox", `${left} ${box.y - MARGIN} ${width} ${height}`);

  let scale = 1;
  function zoom(next) {
    const middle = [canvas.scrollLeft + canvas.clientWidth / 2, canvas.scrollTop + canvas.clientHeight / 2].map((at) => at / scale);
    scale = Math.min(Math.max(next, 0.02), 2);
    Object.assign(drawing.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    canvas.scrollTo(middle[0] * scale - canvas.clientWidth / 2, middle[1] * scale - canvas.clientHeight / 2);
  }
  zoom(Math.max(Math.min(canvas.clientWidth / width, 1), LEAST_READABLE));
  canvas.scrollTo((places[0].x - left) * scale - canvas.clientWidth / 2, 0);
  figure.addEventListener("click", ({ target: { dataset } }) => {
    if (dataset.zoom === "fit") zoom(Math.min(canvas.clientWidth / width, canvas.clientHeight / height));
    else if (dataset.zoom) zoom(scale * dataset.zoom);
  });
}
