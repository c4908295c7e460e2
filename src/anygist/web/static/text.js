const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/g;
const LETTERS = /[\p{L}\p{M}]/gu;
const SAMPLE = 1000;

// These only choose a typeface. Kana comes before Han, and Urdu's own letters before Arabic's.
const SCRIPTS = [
  ["ja", /[\u3040-\u30ff]/g, 0.1],
  ["ko", /\p{Script=Hangul}/gu, 0.3],
  ["zh", /\p{Script=Han}/gu, 0.3],
  ["th", /\p{Script=Thai}/gu, 0.3],
  ["hi", /\p{Script=Devanagari}/gu, 0.3],
  ["he", /\p{Script=Hebrew}/gu, 0.3],
  ["ur", /[ےںٹڈڑ]/g, 0.01],
  ["ar", /\p{Script=Arabic}/gu, 0.3],
];

function share(text, pattern) {
  const count = (kind) => text.slice(0, SAMPLE).match(kind)?.length ?? 0;
  return count(pattern) / (count(LETTERS) || 1);
}

/** By most of the letters, since dir="auto" is misled by a Latin name at the start. */
export const direction = (text) => (share(text, RIGHT_TO_LEFT) > 0.4 ? "rtl" : "ltr");

export const language = (text) =>
  SCRIPTS.find(([, pattern, least]) => share(text, pattern) > least)?.[0] ?? "";

/** The first index whose item passes a test that all later items pass too. */
export function firstIndex(items, passes) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** A document whose offsets the server counts in code points, and JavaScript in UTF-16 units. */
export class Source {
  #pairs; // the code point offset of each character that takes two units

  constructor(data) {
    this.data = data;
    this.text = data.text.replace(/\r(?!\n)/g, "\n"); // browsers do not break a line at a lone CR
    this.language = language(data.text);
    const pairs = data.text.matchAll(/[\ud800-\udbff][\udc00-\udfff]/g);
    this.#pairs = Array.from(pairs, (pair, before) => pair.index - before);
  }

  unit(offset) {
    return offset + firstIndex(this.#pairs, (pair) => pair >= offset);
  }

  slice({ start, end }) {
    return this.text.slice(this.unit(start), this.unit(end));
  }

  /** The attributes that set a piece of this document in its direction and typeface. */
  setting(piece) {
    return { dir: direction(piece), lang: this.language || language(piece) };
  }
}

export const placeOf = ({ source, start }) => `${source}:${start}`;
export const inOrder = (one, other) => one.source - other.source || one.start - other.start;
