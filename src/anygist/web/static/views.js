// A view has `nodes` to show, `marks` for the source, a `status` line, and `turnTo(place)`.

import { counted, element } from "./dom.js";
import { inOrder, placeOf } from "./text.js";

/** A sentence that goes to its place in the source on a click, Enter or Space. */
export function pick(sentence, { sources, reveal }, ...notes) {
  const source = sources[sentence.source];
  const text = source.slice(sentence);
  const className = `pick prose ${sentence.tone} ${sentence.cut ? "cut" : ""}`;
  const node = element(
    "div",
    { className, tabIndex: 0, role: "button", ...source.setting(text) },
    element("span", { className: "words" }, text),
  );
  const where = [
    ...notes,
    sources.length > 1 && (source.data.name ?? "Pasted text"),
    sentence.page && `page ${sentence.page}`,
    sentence.time != null && clock(sentence.time),
  ].filter(Boolean);
  if (where.length) {
    const parts = where.flatMap((part) => [" · ", element("bdi", {}, part)]).slice(1);
    node.append(element("span", { className: "note" }, ...parts));
  }
  node.dataset.place = placeOf(sentence);
  node.addEventListener("click", () => getSelection().isCollapsed && reveal(sentence, node));
  node.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    reveal(sentence, node);
  });
  return node;
}

const clock = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

function picks(sentences, page) {
  const list = element("ol", { className: "picks" });
  for (const sentence of sentences) list.append(element("li", {}, pick(sentence, page)));
  return list;
}

const toned = (summary, tone) => summary.sentences.map((one) => ({ ...one, tone: tone(one) }));

export function summaryView(summary, page) {
  const marks = toned(summary, () => "first");
  const words = `${summary.words.toLocaleString("en")} of ${counted(summary.source_words, "word")}`;
  const status = marks.length
    ? `${counted(marks.length, "sentence")} · ${words}`
    : "This text has no words to summarize.";
  return { nodes: [picks(marks, page)], marks, status };
}

export function compareView(summaries, names, page) {
  const places = summaries.map(({ sentences }) => new Set(sentences.map(placeOf)));
  const shared = (sentence) => places.every((chosen) => chosen.has(placeOf(sentence)));
  const sides = ["first", "second"].map((tone, side) =>
    toned(summaries[side], (sentence) => (shared(sentence) ? "both" : tone)),
  );
  const columns = sides.map((sentences, side) => {
    const words = element("span", { className: "note" }, counted(summaries[side].words, "word"));
    return element("section", {}, element("h3", {}, names[side], words), picks(sentences, page));
  });
  const keys = { first: `only ${names[0]}`, second: `only ${names[1]}`, both: "both" };
  const legend = Object.entries(keys).map(([className, key]) => element("span", { className }, key));
  return {
    nodes: [
      element("p", { className: "legend note" }, ...legend),
      element("div", { className: "columns" }, ...columns),
    ],
    marks: [...sides[0], ...sides[1].filter((sentence) => !shared(sentence))].sort(inOrder),
    status: `The two methods share ${counted(sides[0].filter(shared).length, "sentence")}.`,
  };
}
