// The summary beside its source, kept in step with the controls.

import { Subject, request } from "./api.js";
import { byId, element, makeCurrent, showProblem } from "./dom.js";
import { LengthSlider } from "./length.js";
import { copy, download } from "./save.js";
import { SourceView } from "./source.js";
import { Source, direction } from "./text.js";
import { compareView, summaryView } from "./views.js";
import { whyView } from "./why.js";

const PHRASES = 8;
const UNMATCHED = "Nothing in the text matches the question, so this is its general summary. ";

const slider = new LengthSlider(byId("length"), byId("budget"), refresh);
const sourceView = new SourceView(byId("source"), byId("map"), goToPick);
const methodsListed = listMethods().catch((error) => showProblem(error.message));

let sources = [];
let subject;
let shown; // the summary and the view on the page
let round; // the requests under way
let refusal;

/** `heading(number)` gives the nodes that go above each document. */
export function show(documents, heading, { keepSettings, words }) {
  sources = documents.map((data) => new Source(data));
  subject = new Subject(documents);
  if (!keepSettings) {
    byId("query").value = "";
    slider.set(words);
  }
  sourceView.show(sources, heading);
  clear("Summarizing…");
  restart();
  showPhrases();
}

async function listMethods() {
  const { methods } = await request("methods");
  for (const id of ["method", "other"]) {
    const options = methods.map(({ name, description }) => element("option", { title: description }, name));
    byId(id).append(...options);
  }
  byId("other").value = "lexrank";
}

/** Give up what is under way, which also stops the server's work on it. */
export function stop() {
  round?.control.abort();
  round = undefined;
}

function restart() {
  stop();
  refresh();
}

/** One round of requests at a time: changes made meanwhile become a single further round. */
async function refresh() {
  if (round) return void (round.stale = true);
  const own = (round = { stale: true, control: new AbortController() });
  byId("result").ariaBusy = "true";
  await methodsListed;
  while (own.stale) {
    own.stale = false;
    const outcome = await load(own.control.signal).catch((error) => error);
    if (round !== own) return;
    present(outcome);
  }
  round = undefined;
  byId("result").ariaBusy = "false";
}

async function load(signal) {
  const kind = byId("views").querySelector(":checked").value;
  const names = [byId("method").value, byId("other").value];
  const page = { sources, reveal };
  const options = { words: slider.words, query: byId("query").value, method: names[0] || undefined };
  const ask = (route, more) => subject.ask(route, { ...options, ...more }, signal);
  const summarize = (more) => ask("summarize", { ...more, count_words: true });
  byId("versus").hidden = kind !== "compare";
  const [summary, further] = await Promise.all([
    summarize(),
    kind === "compare" ? summarize({ method: names[1] }) : kind === "why" && ask("explain"),
  ]);
  if (kind === "compare") return { summary, view: compareView([summary, further], names, page) };
  return { summary, view: kind === "why" ? whyView(further, page) : summaryView(summary, page) };
}

function present(outcome) {
  if (byId("problem-text").textContent === refusal) showProblem("");
  if (outcome instanceof Error) {
    showProblem((refusal = outcome.message));
    return clear("There is no summary.");
  }
  const { summary, view } = (shown = outcome);
  slider.follow(summary);
  byId("status").textContent = (summary.query_matched === false ? UNMATCHED : "") + view.status;
  byId("view").replaceChildren(...view.nodes);
  sourceView.mark(view.marks);
  enableSaving(true);
}

function clear(status) {
  shown = undefined;
  byId("status").textContent = status;
  byId("view").replaceChildren();
  sourceView.mark([]);
  enableSaving(false);
}

function enableSaving(enabled) {
  for (const id of ["copy", "download", "download-json"]) byId(id).disabled = !enabled;
}

async function showPhrases() {
  const asked = subject;
  byId("phrases-box").hidden = true;
  // The summary's own request reports whatever is wrong.
  const { keyphrases = [] } = await asked.ask("keyphrases", { count: PHRASES }).catch(() => ({}));
  if (asked !== subject) return;
  const buttons = keyphrases.map(({ text }) => {
    const onclick = () => {
      byId("query").value = text.replace(/\s+/g, " ");
      refresh();
    };
    return element("button", { dir: direction(text), title: "Ask about this", onclick }, text);
  });
  byId("phrases").dir = direction(sources[0].text);
  byId("phrases").replaceChildren(...buttons);
  byId("phrases-box").hidden = !buttons.length;
}

function reveal(sentence, node) {
  makeCurrent(byId("view"), [node]);
  sourceView.reveal(sentence);
}

function goToPick(place) {
  shown.view.turnTo?.(place);
  const nodes = byId("view").querySelectorAll(`[data-place="${place}"]`);
  makeCurrent(byId("view"), nodes);
  nodes[0]?.parentElement.scrollIntoView({ block: "nearest" });
  nodes[0]?.focus({ preventScroll: true });
}

function fileName(suffix) {
  const stem = sources.length === 1 && sources[0].data.name?.replace(/\.[^.]*$/, "");
  return `${stem ? `${stem}-` : ""}summary.${suffix}`;
}

byId("query").addEventListener("input", (event) => event.isComposing || refresh());
byId("query").addEventListener("compositionend", refresh);
for (const id of ["method", "other", "views"]) byId(id).addEventListener("change", restart);
byId("views").addEventListener("change", () => byId("result-scroll").scrollTo(0, 0));
byId("copy").addEventListener("click", () => copy(shown.summary.text));
byId("download").addEventListener("click", () => download(fileName("txt"), `${shown.summary.text}\n`));
byId("download-json").addEventListener("click", () =>
  download(fileName("json"), JSON.stringify(shown.summary, null, 2)),
);
