// The geometry of the map: coastlines from a few corners, and room in the sea for regions that have none.

const WIDTH = 600;
const HEIGHT = 640;
export const ROSE = [96, 540];
const ISLAND = { wide: 70, high: 42 };
const ROUGHNESS = 0.3;
const SMOOTH_BELOW = 7;
const SHORTEST_ROUTE = 24;

const parse = (text) =>
  text
    .trim()
    .split(/\s+/)
    .map((pair) => pair.split(",").map(Number));

/** The same number from -0.5 to 0.5 for the same point, every time. */
function noise(x, y) {
  const wave = Math.sin(x * 12.9898 + y * 78.233) * 43758.5453;
  return wave - Math.floor(wave) - 0.5;
}

/** The points after `from` up to `to`. It bends alike in both directions, so neighbours still fit together. */
function ragged(from, to) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  if (Math.hypot(dx, dy) < SMOOTH_BELOW) return [to];
  const [x, y] = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  const bend = noise(x, y) * ROUGHNESS * Math.sign(dx || dy);
  const middle = [x - dy * bend, y + dx * bend];
  return [...ragged(from, middle), ...ragged(middle, to)];
}

function pathOf(shapes) {
  const around = (corners) => corners.flatMap((corner, index) => ragged(corners.at(index - 1), corner));
  return shapes
    .map(
      (corners) =>
        `M${around(corners)
          .map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`)
          .join(" ")}z`,
    )
    .join("");
}

function island([x, y]) {
  return Array.from({ length: 12 }, (_, index) => {
    const [angle, reach] = [(index * Math.PI) / 6, 1 + noise(x + index, y) * 0.25];
    return [x + Math.cos(angle) * ISLAND.wide * reach, y + Math.sin(angle) * ISLAND.high * reach];
  });
}

const middleOf = (corners) => [0, 1].map((axis) => corners.reduce((sum, each) => sum + each[axis], 0) / corners.length);

function insideOf(shapes) {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  const paths = shapes.map((shape) => new Path2D(`M${shape.join(" ")}z`));
  return (x, y) => paths.some((path) => canvas.isPointInPath(path, x, y));
}

/** Points strewn over the map, as far as there is room of this kind around them. */
function strewn(step, margin, isRoom) {
  const points = [];
  for (let y = step / 2; y < HEIGHT; y += step) {
    for (let x = step / 2; x < WIDTH; x += step) points.push([x + noise(x, y) * step, y + noise(y, x) * step * 0.4]);
  }
  const around = [-margin, 0, margin];
  return points.filter(([x, y]) => around.every((dx) => around.every((dy) => isRoom(x + dx, y + dy))));
}

/** The shortest way between the corners of two regions. If it is too short to be seen, it goes on inland. */
function crossing(from, to) {
  const length = ([one, other]) => Math.hypot(one[0] - other[0], one[1] - other[1]);
  const ways = from.shapes[0].flatMap((one) => to.shapes[0].map((other) => [one, other]));
  const shortest = ways.reduce((best, way) => (length(way) < length(best) ? way : best));
  const missing = Math.max(0, SHORTEST_ROUTE - length(shortest)) / 2;
  const inland = (corner, { centre }) =>
    corner.map((at, axis) => at + ((centre[axis] - at) * missing) / (length([corner, centre]) || 1));
  return [inland(shortest[0], from), ...shortest, inland(shortest[1], to)];
}

/** The free stretch of sea nearest to a point. If the map is full, it grows to the south. */
function freeSea(shapes, near) {
  const isLand = insideOf(shapes);
  const reach = [-1, -0.5, 0, 0.5, 1];
  const isFree = ([x, y]) =>
    reach.every((i) => reach.every((j) => !isLand(x + i * (ISLAND.wide + 10), y + j * (ISLAND.high + 12))));
  const distance = ([x, y]) => Math.hypot(x - near[0], y - near[1]) + (y > HEIGHT - ISLAND.high ? HEIGHT + y : 0);
  const south = Math.max(HEIGHT, ...shapes.flat().map(([, y]) => y)) + 3 * ISLAND.high;
  const spots = [];
  for (let y = 60; y <= south; y += 20) for (let x = 80; x <= WIDTH - 80; x += 20) spots.push([x, y]);
  return spots.sort((one, other) => distance(one) - distance(other)).find(isFree);
}

function survey(regions) {
  const drawn = new Map();
  const scenery = regions.flatMap(({ hinterland = [] }) => hinterland.map(parse));
  const allShapes = () => [...scenery, ...[...drawn.values()].flatMap(({ shapes }) => shapes)];
  for (const { key, outline, centre } of regions.filter((region) => region.outline || region.centre)) {
    const shapes = outline?.map(parse) ?? [island(parse(centre)[0])];
    drawn.set(key, { shapes, centre: centre ? parse(centre)[0] : middleOf(shapes[0]) });
  }
  for (const { key, borders } of regions.filter(({ key }) => !drawn.has(key))) {
    const neighbours = borders.filter((other) => drawn.has(other)).map((other) => drawn.get(other).centre);
    const centre = freeSea(allShapes(), neighbours.length ? middleOf(neighbours) : [WIDTH / 2, HEIGHT / 2]);
    drawn.set(key, { shapes: [island(centre)], centre });
  }
  const corners = (key) => drawn.get(key).shapes.flat().map(String);
  const shareEdge = (one, other) => corners(one).filter((corner) => corners(other).includes(corner)).length > 1;
  const routes = regions.flatMap(({ key, borders }) =>
    borders.filter((other) => key < other && !shareEdge(key, other)).map((other) => [key, other]),
  );
  const [width, height] = [WIDTH, HEIGHT].map((least, axis) =>
    Math.max(
      least,
      ...allShapes()
        .flat()
        .map((corner) => corner[axis] + 4),
    ),
  );
  const isLand = insideOf(allShapes());
  return {
    width,
    height,
    land: pathOf(allShapes()),
    regions: new Map([...drawn].map(([key, { shapes, centre }]) => [key, { centre, path: pathOf(shapes) }])),
    routes: routes.map((ends) => crossing(...ends.map((key) => drawn.get(key)))),
    hills: strewn(27, 15, insideOf(scenery)).filter(([x, y]) => noise(Math.round(x / 60), Math.round(y / 90)) > -0.3),
    waves: strewn(70, 28, (x, y) => !isLand(x, y) && Math.hypot(x - ROSE[0], y - ROSE[1]) > 50),
  };
}

let latest = {};

/** The chart of these regions. It is worked out again only when their shapes or borders change. */
export function chartOf(regions, look) {
  const plans = regions.map(({ key, borders }) => {
    const { outline, centre, hinterland } = look.thing(key);
    return { key, borders, outline, centre, hinterland };
  });
  const signature = JSON.stringify(plans);
  if (latest.signature !== signature) latest = { signature, chart: survey(plans) };
  return latest.chart;
}
