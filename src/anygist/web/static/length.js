import { counted } from "./dom.js";

const LEAST_WORDS = 10;
const MOST_WORDS = 10_000;

/** A slider over a logarithmic scale of words. Without `words`, the server picks the length. */
export class LengthSlider {
  words;
  #input;
  #label;
  #moved = false;
  #least = LEAST_WORDS;
  #most = MOST_WORDS;

  constructor(input, label, onChange) {
    this.#input = input;
    this.#label = label;
    input.addEventListener("input", () => {
      this.set(Math.round(this.#least * (this.#most / this.#least) ** (input.value / input.max)));
      this.#moved = true;
      onChange();
    });
  }

  set(words) {
    this.words = words;
    this.#moved = false;
    this.#describe();
  }

  /** Fit the scale to the text, and put the handle where the length puts it. */
  follow(summary) {
    this.#most = Math.max(2, Math.min(summary.source_words, MOST_WORDS));
    this.#least = Math.min(LEAST_WORDS, Math.ceil(this.#most / 4));
    if (this.#moved) return;
    const words = this.words ?? (summary.words || 1);
    const share = Math.log(words / this.#least) / Math.log(this.#most / this.#least);
    this.#input.value = share * this.#input.max;
    this.#describe();
  }

  #describe() {
    const text = this.words ? `up to ${counted(this.words, "word")}` : "automatic";
    this.#label.value = this.#input.ariaValueText = text;
    this.#input.style.setProperty("--filled", `${(100 * this.#input.value) / this.#input.max}%`);
  }
}
