// Users' text enters the page only as text nodes, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function showProblem(message) {
  byId("problem").hidden = !message;
  byId("problem-text").textContent = message;
}

let toastTimer;

export function toast(message, milliseconds = 2000) {
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  if (Number.isFinite(milliseconds)) {
    toastTimer = setTimeout(() => byId("toast").replaceChildren(), milliseconds);
  }
}

/** Make `nodes` the only current ones within `root`. */
export function makeCurrent(root, nodes) {
  for (const old of root.querySelectorAll(".current")) old.classList.remove("current");
  for (const node of nodes) node.classList.add("current");
}
