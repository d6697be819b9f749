// The map: sea and land in SVG, and over each region its name, tiles and figures.

import { chartOf, ROSE } from "./coast.js";
import { h, svg } from "./dom.js";
import { drawStore, isFilled } from "./stores.js";
import { say } from "./words.js";

export function drawMap(view) {
  const chart = chartOf(view.scene.regions, view.look);
  const labels = view.scene.regions.map((region) => label(view, region, chart));
  const land = drawLand(view.scene.regions, view.look, (key) => view.target(key));
  return h(
    "section.map",
    { "aria-label": say("Map") },
    h(".chart", { style: { "--shape": chart.width / chart.height } }, land, labels),
  );
}

/** `target` gives the attributes that make a region clickable. */
export function drawLand(regions, look, target = () => ({})) {
  const chart = chartOf(regions, look);
  const shapes = regions.map(({ key, veiled }) => ({ key, veiled, d: chart.regions.get(key).path, aim: target(key) }));
  const hatching = {
    id: "uncharted",
    width: 6,
    height: 6,
    patternUnits: "userSpaceOnUse",
    patternTransform: "rotate(45)",
  };
  return svg(
    "svg.land",
    { viewBox: `0 0 ${chart.width} ${chart.height}`, "aria-hidden": "true" },
    svg("pattern", hatching, svg("path.hatch", { d: "M3 0v6" })),
    compassRose(),
    [26, 15, 6].map((width) => svg("path.shallows", { d: chart.land, "stroke-width": width })),
    svg("path.waves", { d: chart.waves.map((at) => `M${at}m-12 0q4 4 8 0q4 4 8 0q4 4 8 0`).join("") }),
    svg("path.shore", { d: chart.land }),
    svg("path.hills", { d: chart.hills.map((at) => `M${at}m-9 5l8 -12l9 12m-9 -12l1 6l3 4`).join("") }),
    shapes.map(({ key, veiled, d, aim }) =>
      svg("path.region", { ...aim, d, style: look.paint(key), is: { ...aim.is, veiled } }),
    ),
    shapes.filter(({ veiled }) => veiled).map(({ d }) => svg("path.veil", { d })),
    // Above the land, as the way from a new island to its neighbour may lead across another region.
    chart.routes.map((points) => svg("path.route", { d: `M${points.join(" ")}` })),
    shapes.filter(({ aim }) => aim.is?.legal).map(({ d }) => svg("path.lit", { d })),
  );
}

function compassRose() {
  const turned = (count, draw) =>
    Array.from({ length: count }, (_, n) => svg("g", { transform: `rotate(${(360 * n) / count})` }, draw(n)));
  const point = (length) => [
    svg("path.dark", { d: `M0 0V${-length}L7 -7z` }),
    svg("path.light", { d: `M0 0V${-length}L-7 -7z` }),
  ];
  return svg(
    "g.rose",
    { transform: `translate(${ROSE})` },
    turned(32, () => svg("path.rhumb", { d: "M0 -44V-1400" })),
    [38, 43].map((r) => svg("circle", { r })),
    svg(
      "g",
      { transform: "rotate(45)" },
      turned(4, () => point(36)),
    ),
    turned(4, () => point(58)),
  );
}

function label(view, { key, figures, veiled }, chart) {
  const [x, y] = chart.regions.get(key).centre;
  const shown = (view.scene.stores[key] ?? []).filter((store) => isFilled(store) && !store.veils);
  const stores = shown.map((store) => drawStore(view, store));
  const troops = view.look.troops(figures);
  const aim = view.target(key);
  const style = { left: `${(100 * x) / chart.width}%`, top: `${(100 * y) / chart.height}%` };
  return h(
    ".territory",
    { ...aim, style, is: { veiled } },
    h("button.name", aim, view.look.name(key)),
    h(".contents", stores, troops),
  );
}
