export async function request(route, init) {
  let response;
  try {
    response = await fetch(`api/${route}`, init);
  } catch {
    throw new Error("The server does not answer. Is “anygist serve” still running?");
  }
  if (response.ok) return response.json();
  const { detail } = await response.json().catch(() => ({}));
  throw new Error(detail ?? `The server failed (${response.status}).`);
}

const ANSWERS_KEPT = 12;

/** Documents that are serialized once, however many questions are asked about them. */
export class Subject {
  #documents;
  #answers = new Map();

  constructor(documents) {
    this.#documents = new Blob(['{"documents":', JSON.stringify(documents), ","]);
  }

  async ask(route, options, signal) {
    const rest = JSON.stringify(options).slice(1);
    const key = route + rest;
    if (!this.#answers.has(key)) {
      const body = new Blob([this.#documents, rest], { type: "application/json" });
      this.#answers.set(key, await request(route, { method: "POST", body, signal }));
      if (this.#answers.size > ANSWERS_KEPT) this.#answers.delete(this.#answers.keys().next().value);
    }
    return this.#answers.get(key);
  }
}

export async function readFile(file) {
  const { max_body_bytes: most } = await request("health");
  if (file.size > most) throw new Error(`it is over the limit of ${most / 1e6} MB`);
  const content = await file.arrayBuffer().catch(() => {
    throw new Error("it cannot be opened; if it is a folder, drop the files in it");
  });
  const body = new FormData();
  body.append("files", new Blob([content]), file.name);
  const [read] = (await request("read", { method: "POST", body })).documents;
  if (!read.text.trim()) throw new Error("it holds no text");
  return { ...read, name: file.name };
}
