// Getting documents in: typed, pasted, chosen, dropped or from a sample.

import { readFile } from "./api.js";
import { byId, element, showProblem, toast } from "./dom.js";
import { SAMPLES } from "./samples.js";
import { show, stop } from "./work.js";

const MOST_EDITABLE = 100_000; // a text box with more than this stalls the browser

let documents = [];
let opening; // the files being read

function open(next, settings = {}) {
  documents = next;
  opening = undefined;
  stop();
  toast("");
  const working = documents.length > 0;
  const wasWorking = !byId("work").hidden;
  byId("start").hidden = working;
  byId("work").hidden = byId("new").hidden = !working;
  if (!working) return byId("text").focus();
  const [first] = documents;
  byId("edit").hidden = documents.length > 1 || "name" in first || first.text.length > MOST_EDITABLE;
  show(documents, heading, settings);
  if (!wasWorking) scrollTo(0, 0);
  byId("work").focus({ preventScroll: true });
}

function heading(number) {
  const name = documents[number].name ?? (documents.length > 1 && "Pasted text");
  if (!name) return [];
  const onclick = () => open(documents.toSpliced(number, 1), { keepSettings: true });
  const remove = element("button", { className: "quiet", ariaLabel: `Remove ${name}`, onclick }, "Remove");
  return [element("div", { className: "file" }, element("h3", { dir: "auto" }, name), remove)];
}

function openText(text, words) {
  showProblem(text.trim() ? "" : "Paste a text or choose a file first.");
  open(text.trim() ? [{ text }] : [], { words });
}

/** A file that cannot be read is reported, and the others are still opened. */
async function openFiles(files, kept) {
  const own = (opening = {});
  const [read, problems] = [[], []];
  for (const file of files) {
    toast(`Reading ${file.name}…`, Infinity);
    try {
      read.push(await readFile(file));
      if (read.at(-1).skipped) problems.push(read.at(-1).skipped);
    } catch ({ message }) {
      problems.push(message.includes(file.name) ? message : `${file.name}: ${message}`);
    }
    if (opening !== own) return;
  }
  toast("");
  showProblem(problems.join("\n"));
  if (read.length) open([...kept, ...read]);
}

function startOver(text) {
  byId("text").value = text;
  showProblem("");
  open([]);
}

for (const { name, about, lang, text, words } of SAMPLES) {
  const parts = [element("b", { lang }, name), element("span", { className: "note" }, about)];
  byId("samples").append(element("button", { onclick: () => openText(text, words) }, ...parts));
  if (new URLSearchParams(location.search).get("sample") === lang) openText(text, words);
}

byId("summarize").addEventListener("click", () => openText(byId("text").value));
byId("text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) openText(byId("text").value);
});
byId("new").addEventListener("click", () => startOver(""));
byId("edit").addEventListener("click", () => startOver(documents[0].text));
byId("dismiss").addEventListener("click", () => showProblem(""));
for (const id of ["choose", "add"]) byId(id).addEventListener("click", () => byId("files").click());
byId("files").addEventListener("change", ({ target }) => {
  openFiles([...target.files], documents);
  target.value = "";
});

document.addEventListener("paste", (event) => {
  if (byId("start").hidden) return;
  const { files } = event.clipboardData;
  const text = event.clipboardData.getData("text/plain");
  const box = byId("text");
  if (files.length && !text) openFiles([...files], []);
  else if (text.length <= MOST_EDITABLE) return box.focus();
  else openText(box.value.slice(0, box.selectionStart) + text + box.value.slice(box.selectionEnd));
  event.preventDefault();
});

const holdsFiles = (event) => event.dataTransfer.types.includes("Files");
document.addEventListener("dragover", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  byId("drop").hidden = false;
});
document.addEventListener("dragleave", (event) => (byId("drop").hidden ||= !event.relatedTarget));
document.addEventListener("drop", (event) => {
  byId("drop").hidden = true;
  if (!holdsFiles(event)) return;
  event.preventDefault();
  openFiles([...event.dataTransfer.files], []);
});
