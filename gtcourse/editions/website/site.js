// Makes a page's widgets live, with Python running in a worker. It uses controls.js.

const WORKER = new URL("live/python/widget_worker.mjs", document.currentScript.src);

class Python {
  models = new Map();
  waiting = []; // requests that have no reply yet, the oldest first

  constructor() {
    this.worker = new Worker(WORKER, { type: "module" });
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = () => {
      for (const { reject } of this.waiting.splice(0)) reject(new Error("A download failed."));
    };
  }
  ask(method, argument, report = () => {}) {
    document.body.classList.add("working");
    this.worker.postMessage({ method, argument });
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject, report }));
  }
  find = (reference) => this.models.get(reference.replace("IPY_MODEL_", ""));

  receive({ kind, id, data, result, error }) {
    if (kind === "comm_open") {
      const send = (message) => this.ask("receive", JSON.stringify({ comm_id: id, data: message }));
      this.models.set(id, new Model(data.state, send, this.find));
    } else if (kind === "comm_msg") {
      this.models.get(id).receive(data);
    } else if (kind === "progress") {
      this.waiting[0]?.report(data);
    } else if (kind === "reply") {
      const { resolve, reject } = this.waiting.shift();
      document.body.classList.toggle("working", this.waiting.length > 0);
      if (error) reject(new Error(error.match(/^[\w.]*Error: .*/gm)?.pop() ?? error));
      else resolve(result);
    }
  }
}

let python;

async function makeLive(cell) {
  const offer = cell.querySelector(".offer");
  const [button, status] = offer.children;
  if (location.protocol === "file:") {
    status.textContent = "Python starts only when this page comes from a web server.";
    return;
  }
  button.disabled = true;
  status.textContent = "Starting Python in your browser…";
  try {
    python ??= new Python();
    const ids = await python.ask("run", cell.dataset.program, (text) => (status.textContent = text));
    const views = ids.map(python.find).map(viewOf);
    for (const still of cell.querySelectorAll(".gt-still")) still.replaceWith(views.shift() ?? still);
    offer.replaceWith(...views);
  } catch (error) {
    if (!python?.models.size) { // it never started, so the next try begins afresh
      python?.worker.terminate();
      python = undefined;
    }
    document.body.classList.remove("working");
    button.disabled = false;
    status.textContent = `That did not work. Check your connection, and try again. (${error.message})`;
  }
}

for (const cell of document.querySelectorAll("[data-program]")) {
  cell.querySelector(".offer button").onclick = () => makeLive(cell);
  if (document.body.classList.contains("activity")) makeLive(cell);
}

// Paper cannot be clicked, so it shows the results that wait for a click.
addEventListener("beforeprint", () => {
  for (const folded of document.querySelectorAll(".output_area details")) folded.open = true;
});

// Whatever scrolls sideways must be within reach of the keyboard.
function markScrolling() {
  for (const box of document.querySelectorAll("main *")) {
    if (box.scrollWidth > box.clientWidth && getComputedStyle(box).overflowX === "auto") box.tabIndex = 0;
  }
}
window.MathJax?.Hub.Queue(markScrolling);

// WebKit, the engine of every iPhone, crashes when MathJax measures a formula that is folded away.
for (const folded of document.querySelectorAll("main details:not([open])")) {
  folded.classList.add("tex2jax_ignore");
  folded.querySelector("summary")?.classList.add("tex2jax_process");
  function typeset() {
    if (!folded.open) return undefined;
    folded.classList.remove("tex2jax_ignore");
    return MathJax.Hub.Typeset(folded);
  }
  folded.addEventListener("toggle", () => window.MathJax?.Hub.Queue(typeset, markScrolling));
}
