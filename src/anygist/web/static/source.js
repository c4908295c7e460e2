// The source with its highlights. Only chunks near the view are marked up, so a book stays quick.

import { element, makeCurrent } from "./dom.js";
import { direction, firstIndex, placeOf } from "./text.js";

const CHUNK_UNITS = 6000;
const MAP_STEPS = 400;

/** [start, end] of each paragraph. In a text with no blank line, each line is one. */
function* paragraphs(text) {
  const breaks = /\n\s*\n/.test(text.trim()) ? /\n\s*\n|$/g : /\n\s*|$/g;
  let start = 0;
  for (const gap of text.matchAll(breaks)) {
    while (gap.index - start > 2 * CHUNK_UNITS) {
      const end = start + CHUNK_UNITS + breakIn(text.slice(start + CHUNK_UNITS, start + 2 * CHUNK_UNITS));
      yield [start, end];
      start = end;
    }
    if (gap.index > start) yield [start, gap.index];
    start = gap.index + gap[0].length;
  }
}

function breakIn(text) {
  const found = /\n/.exec(text) ?? /[.!?۔।]\s|[。！？]/.exec(text) ?? /\s/.exec(text);
  return found ? found.index + found[0].length : Number(/^[\udc00-\udfff]/.test(text));
}

function* chunked(spans) {
  let chunk = [];
  for (const span of spans) {
    chunk.push(span);
    if (span[1] - chunk[0][0] > CHUNK_UNITS) {
      yield chunk;
      chunk = [];
    }
  }
  if (chunk.length) yield chunk;
}

export class SourceView {
  #root;
  #map;
  #observer;
  #sources = [];
  #chunks = new Map(); // by node
  #marks = []; // for each source, in order
  #current;

  constructor(root, map, onChoose) {
    this.#root = root;
    this.#map = map;
    const onSight = (entries) => {
      for (const { target, isIntersecting } of entries) {
        const chunk = this.#chunks.get(target);
        if (chunk && (chunk.near = isIntersecting)) this.#paint(chunk);
      }
    };
    this.#observer = new IntersectionObserver(onSight, { root, rootMargin: "100% 0px" });
    root.addEventListener("click", ({ target }) => {
      if (!target.dataset.place || !getSelection().isCollapsed) return;
      this.#select(target.dataset.place);
      onChoose(target.dataset.place);
    });
  }

  /** `heading(number)` gives the nodes that go above each source. */
  show(sources, heading) {
    this.#observer.disconnect();
    this.#chunks.clear();
    this.#sources = sources;
    this.#current = undefined;
    this.#root.replaceChildren();
    sources.forEach((source, number) => {
      const headings = new Set(source.data.headings?.map(([start]) => source.unit(start)));
      this.#root.append(...heading(number));
      for (const spans of chunked(paragraphs(source.text))) {
        const [from, to] = [spans[0][0], spans.at(-1)[1]];
        // Plain text until it is painted, so that the browser's own search finds it.
        const node = element("div", { className: "chunk" }, source.text.slice(from, to));
        node.style.containIntrinsicBlockSize = `auto ${Math.ceil((to - from) / 2.5)}px`;
        this.#chunks.set(node, { node, number, spans, headings, from, to });
        this.#root.append(node);
        this.#observer.observe(node);
      }
    });
    this.#root.scrollTop = 0;
    this.mark([]);
  }

  /** Highlight sentences, given in order, each with a `tone` and perhaps a `heat` from 0 to 1. */
  mark(sentences) {
    this.#marks = this.#sources.map(() => []);
    for (const sentence of sentences) {
      const source = this.#sources[sentence.source];
      const [from, to] = [source.unit(sentence.start), source.unit(sentence.end)];
      this.#marks[sentence.source].push({ sentence, from, to });
    }
    for (const chunk of this.#chunks.values()) {
      chunk.painted = false;
      if (chunk.near || this.#chunks.size === 1) this.#paint(chunk);
    }
    this.#drawMap();
  }

  reveal(sentence) {
    const source = this.#sources[sentence.source];
    const [from, to] = [source.unit(sentence.start), source.unit(sentence.end)];
    for (const chunk of this.#chunks.values()) {
      if (chunk.number === sentence.source && chunk.to > from && chunk.from < to) this.#paint(chunk);
    }
    const [mark] = this.#select(placeOf(sentence));
    const centre = () => this.#root.querySelector(".current")?.scrollIntoView({ block: "center" });
    mark?.scrollIntoView({ block: "center" });
    // Once more after the chunks around it have taken their true heights.
    requestAnimationFrame(() => requestAnimationFrame(centre));
  }

  #select(place) {
    this.#current = place;
    const marks = this.#root.querySelectorAll(`[data-place="${place}"]`);
    makeCurrent(this.#root, marks);
    return marks;
  }

  #paint(chunk) {
    if (chunk.painted) return;
    chunk.painted = true;
    chunk.node.replaceChildren(...chunk.spans.map((span) => this.#paragraph(chunk, span)));
  }

  #paragraph({ number, headings }, [start, end]) {
    const [source, marks] = [this.#sources[number], this.#marks[number]];
    const className = headings.has(start) ? "prose heading" : "prose";
    const node = element("p", { className, ...source.setting(source.text.slice(start, end)) });
    let done = start;
    for (let index = firstIndex(marks, ({ to }) => to > start); marks[index]?.from < end; index++) {
      const [from, to] = [Math.max(marks[index].from, done), Math.min(marks[index].to, end)];
      if (to <= from) continue;
      node.append(source.text.slice(done, from));
      node.append(this.#highlight(marks[index].sentence, source.text.slice(from, to)));
      done = to;
    }
    node.append(source.text.slice(done, end));
    return node;
  }

  #highlight(sentence, text) {
    const node = element("mark", { className: sentence.tone }, text);
    node.dataset.place = placeOf(sentence);
    node.classList.toggle("current", node.dataset.place === this.#current);
    if ("heat" in sentence) node.style.setProperty("--heat", `${100 * sentence.heat}%`);
    return node;
  }

  /** A strip that shows where in the whole text the chosen sentences lie. */
  #drawMap() {
    const total = this.#sources.reduce((sum, { text }) => sum + text.length, 0);
    const ticks = new Map();
    let origin = 0;
    this.#marks.forEach((marks, number) => {
      for (const { sentence, from, to } of marks) {
        const step = Math.floor(((origin + from) / total) * MAP_STEPS);
        if (sentence.tone === "shaded" || ticks.has(step)) continue;
        const tick = element("span", { className: sentence.tone });
        tick.style.insetInlineStart = `${(100 * step) / MAP_STEPS}%`;
        tick.style.width = `${(100 * (to - from)) / total}%`;
        ticks.set(step, tick);
      }
      origin += this.#sources[number].text.length;
    });
    this.#map.dir = direction(this.#sources[0]?.text ?? "");
    this.#map.replaceChildren(...ticks.values());
  }
}
