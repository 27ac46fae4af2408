// A worker that places a flow graph, so that the page stays alive while a large one is laid out.

import { Graph, layout } from "./vendor/dagre.js";

onmessage = ({ data: { sizes, edges } }) => {
  const graph = new Graph({ multigraph: true }).setGraph({ nodesep: 24, edgesep: 12, ranksep: 34 });
  sizes.forEach((size, number) => graph.setNode(`${number}`, size));
  // Edges that go back are laid out as if they went forward, so that a loop's head stays on top.
  for (const { source, target, kind } of edges) {
    const [upper, lower] = kind === "back" ? [target, source] : [source, target];
    graph.setEdge(`${upper}`, `${lower}`, { weight: kind === "next" ? 3 : 1 }, kind);
  }
  layout(graph);
  postMessage({ places: sizes.map((_, number) => graph.node(`${number}`)), routes: edges.map(route) });

  function route({ source, target, kind }) {
    return kind === "back" ? graph.edge(`${target}`, `${source}`, kind).points.reverse() : graph.edge(`${source}`, `${target}`, kind).points;
  }
};
