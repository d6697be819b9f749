// The coloured copy of a text, which shows through the text area that lies on it.
//
// A place is `[line, column]`, from 0. As on the server, a column counts code points, and an offset UTF-16 units.

import { h } from "../dom.js";

export function placeOf(text, offset) {
  const lines = text.slice(0, offset).split("\n");
  return [lines.length - 1, [...lines.at(-1)].length];
}

export function offsetOf(text, [line, column]) {
  const lines = text.split("\n");
  const above = lines.slice(0, line).reduce((sum, each) => sum + each.length + 1, 0);
  return Math.min(text.length, above + [...(lines[line] ?? "")].slice(0, column).join("").length);
}

/** How many items two sequences share at their start, and then at their end. */
export function shared(one, other) {
  const most = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < most && one[head] === other[head]) head++;
  while (tail < most - head && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  return [head, tail];
}

export class TextLayer {
  element = h(".layer", { "aria-hidden": "true" });
  /** Each has its `text`, its `colours` and `marks` as `[from, to, class]`, and the class of its `gutter`. */
  #rows = [];

  /** What has not changed keeps its colours, so that nothing flickers until the server has answered. */
  setText(text) {
    const lines = text.split("\n");
    const [head, tail] = shared(
      this.#rows.map((row) => row.text),
      lines,
    );
    const gone = this.#rows.slice(head, this.#rows.length - tail);
    const come = lines
      .slice(head, lines.length - tail)
      .map((line, index) => ({ text: line, colours: moved(gone[index], line), marks: [], element: h("div") }));
    const below = this.#rows.slice(this.#rows.length - tail);
    gone.forEach((row) => row.element.remove());
    for (const row of come) this.element.insertBefore(row.element, below[0]?.element ?? null);
    this.#rows = [...this.#rows.slice(0, head), ...come, ...below];
    come.forEach(paint);
  }

  setColours(tokens) {
    const byLine = Map.groupBy(tokens, ([line]) => line);
    this.#update((row, line) => (row.colours = (byLine.get(line) ?? []).map((token) => token.slice(1))));
  }

  setFindings(findings) {
    const byLine = Map.groupBy(findings, ({ range }) => range[0][0]);
    const mark = ({ range: [start, end], severity }) => [start[1], end[0] > start[0] ? Infinity : end[1], severity];
    this.#update((row, line) => (row.marks = (byLine.get(line) ?? []).map(mark)));
  }

  /** `classes` are by line. */
  setGutter(classes) {
    this.#update((row, line) => (row.gutter = classes.get(line)));
  }

  /** Where on the screen a character is, or the end of its line. */
  rectAt([line, column]) {
    const row = this.#rows[Math.min(line, this.#rows.length - 1)];
    let offset = offsetOf(row.text, [0, column]);
    const range = new Range();
    for (const { firstChild: node } of row.element.children) {
      range.setStart(node, Math.min(offset, node.length));
      range.setEnd(node, Math.min(offset + 1, node.length));
      if ((offset -= node.length) < 0) break;
    }
    return [...range.getClientRects()].at(-1) ?? row.element.getBoundingClientRect();
  }

  /** The character under a point of the screen, if there is one. */
  placeAt(x, y) {
    const under = document.elementsFromPoint(x, y);
    const line = this.#rows.findIndex((row) => under.includes(row.element));
    const holds = ({ left, right, top, bottom }) => left <= x && x <= right && top - 2 <= y && y <= bottom + 2;
    const column = [...(this.#rows[line]?.text ?? "")].findIndex((_, each) => holds(this.rectAt([line, each])));
    return column < 0 ? null : [line, column];
  }

  #update(change) {
    this.#rows.forEach((row, line) => {
      change(row, line);
      paint(row);
    });
  }
}

function moved(row, text) {
  if (!row) return [];
  const [old, fresh] = [[...row.text], [...text]];
  const [head] = shared(old, fresh);
  const move = (column) => (column < head ? column : Math.max(head, column + fresh.length - old.length));
  return row.colours.map(([from, to, kind]) => [move(from), move(to), kind]);
}

function paint(row) {
  const { text, colours, marks, gutter, element } = row;
  const looks = JSON.stringify([colours, marks, gutter]);
  if (looks === row.painted) return;
  row.painted = looks;
  const letters = [...text];
  const stretches = [...colours, ...marks];
  const edges = [0, letters.length, ...stretches.flatMap(([from, to]) => [from, to])];
  const cuts = [...new Set(edges.filter((edge) => edge <= letters.length))].sort((one, other) => one - other);
  const pieces = cuts.slice(1).map((end, index) => {
    const classes = stretches.filter(([from, to]) => from < end && end <= to).map(([, , name]) => `is-${name}`);
    return h("span", { class: classes.join(" ") }, letters.slice(cuts[index], end).join(""));
  });
  element.className = [gutter, ...marks.map(([, , severity]) => severity)].flatMap((name) => (name ? `has-${name}` : [])).join(" ");
  element.replaceChildren(...pieces);
}
