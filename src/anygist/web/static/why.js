// Every sentence with the evidence for its score, a page at a time.

import { element } from "./dom.js";
import { placeOf } from "./text.js";
import { pick } from "./views.js";

const PAGE = 20;
const figure = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 }).format;
const measures = ({ score, parts }) => [["Score", score], ...Object.entries(parts)];

export function whyView({ sentences }, page) {
  const ranges = rangesOf(sentences);
  const share = (name, value) => {
    const [least, most] = ranges.get(name);
    return (value - least) / (most - least || 1);
  };
  const marks = sentences.map((sentence) => ({
    ...sentence,
    tone: sentence.rank === null ? "shaded" : "first",
    heat: share("Score", sentence.score) ** 2,
  }));
  const turn = ({ rank }) => rank ?? marks.length;
  const ranked = marks.toSorted((one, other) => turn(one) - turn(other) || other.score - one.score);
  const root = element("div");

  function showFrom(first) {
    const shown = ranked.slice(first, first + PAGE);
    const reasons = shown.map((sentence) => reason(sentence, share, page));
    root.replaceChildren(element("ol", { className: "picks reasons" }, ...reasons));
    if (ranked.length <= PAGE) return;
    const button = (label, to) => {
      const onclick = () => {
        showFrom(to);
        root.querySelector(".pick").focus();
      };
      return element("button", { disabled: to < 0 || to >= ranked.length, onclick }, label);
    };
    const range = `${first + 1}–${first + shown.length} of ${ranked.length.toLocaleString("en")}`;
    const note = element("span", { className: "note" }, range);
    const row = [button("Higher", first - PAGE), note, button("Lower", first + PAGE)];
    root.append(element("div", { className: "pages" }, ...row));
  }

  showFrom(0);
  return {
    nodes: [root],
    marks,
    status: "Chosen sentences, then the rest by score. Deeper blue scored higher.",
    turnTo(place) {
      const index = ranked.findIndex((sentence) => placeOf(sentence) === place);
      showFrom(Math.max(0, index - (index % PAGE)));
    },
  };
}

/** Each measure's [least, most] over the text, taking in zero. */
function rangesOf(sentences) {
  const ranges = new Map();
  for (const sentence of sentences) {
    for (const [name, value] of measures(sentence)) {
      const [least, most] = ranges.get(name) ?? [0, 0];
      ranges.set(name, [Math.min(least, value), Math.max(most, value)]);
    }
  }
  return ranges;
}

function reason(sentence, share, page) {
  const rows = measures(sentence).flatMap(([name, value]) => {
    const bar = element("dd", { className: "bar", ariaHidden: "true" });
    bar.style.setProperty("--share", `${100 * share(name, value)}%`);
    return [element("dt", {}, name), bar, element("dd", { className: "value" }, figure(value))];
  });
  const terms = sentence.terms.map(([term, weight]) => {
    const parts = [element("bdi", {}, term), " ", element("small", {}, figure(weight))];
    return element("span", { className: "term" }, ...parts);
  });
  const evidence = element("div", { className: `evidence ${sentence.tone}` }, element("dl", {}, ...rows));
  if (terms.length) evidence.append(element("div", { className: "terms" }, ...terms));
  const verdict = sentence.rank === null ? "Not chosen" : `Choice ${sentence.rank + 1}`;
  return element("li", {}, pick(sentence, page, verdict), evidence);
}
