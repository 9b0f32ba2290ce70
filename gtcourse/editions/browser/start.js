// Runs before JupyterLite starts. JupyterLite shows the browser's stored copy of a file in place of
// the site's, so this does for stored copies what `gtlib lab` does for a folder.

const here = (name) => new URL(name.split("/").map(encodeURIComponent).join("/"), import.meta.url);
const fresh = (name) => fetch(here(name), { cache: "no-cache" });
const BASE = new URL(".", import.meta.url).pathname;
const RECORD = `gtlib files - ${BASE}`;

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// The same as fingerprint() in files.py. Over plain HTTP there is none, and all counts as edited.
async function fingerprint(notebook) {
  if (!crypto.subtle || !notebook?.cells) return null;
  const texts = notebook.cells.map((cell) => [cell.source].flat().join("").trim()).filter(Boolean);
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify(texts)));
  return new DataView(hash).getBigUint64(0).toString(16).padStart(16, "0");
}

// One of JupyterLite's stores in the browser, if it has made that one yet.
async function openStore(store) {
  const name = `JupyterLite Storage - ${BASE}`;
  if (!(await indexedDB.databases()).some((found) => found.name === name)) return null;
  const database = await finished(indexedDB.open(name));
  if (!database.objectStoreNames.contains(store)) return database.close();
  const ask = (method, ...given) =>
    finished(database.transaction(store, "readwrite").objectStore(store)[method](...given));
  return { ask, close: () => database.close() };
}

async function takeUpdates(notices) {
  const edition = await (await fresh("edition.json")).json();
  const record = JSON.parse(localStorage.getItem(RECORD) ?? "{}");
  const stored = await openStore("files");
  const outdated = new Set(); // in the browser's cache
  for (const [name, now] of Object.entries(edition)) {
    const before = record[name] ?? { texts: [] };
    const texts = [...new Set([...before.texts, now.text])];
    const isNew = before.version !== now.version;
    if (isNew && Object.keys(record).length) {
      outdated.add(`api/contents/${name.replace(/[^/]*$/, "")}all.json`);
      if (before.version) outdated.add(`files/${name}`);
    }
    const copy = name.endsWith(".ipynb") && (await stored?.ask("get", name));
    const text = copy && (await fingerprint(copy.content));
    if (copy && texts.includes(text)) {
      if (isNew || text !== now.text) await stored.ask("delete", name);
    } else if (copy && before.text && before.text !== now.text) {
      const content = await (await fresh(`files/${name}`)).json();
      for (let number = 1; ; number++) {
        const path = name.replace(/\.ipynb$/, `-updated${number > 1 ? `-${number}` : ""}.ipynb`);
        const there = await stored.ask("get", path);
        if (there && !texts.includes(await fingerprint(there.content))) continue;
        const last_modified = new Date().toISOString();
        await stored.ask("put", { ...copy, name: path.split("/").pop(), path, content, last_modified }, path);
        notices.push(`Your ${name} is kept. Its new version is beside it, as ${path}.`);
        break;
      }
    }
    edition[name] = { ...now, texts };
  }
  stored?.close();
  await Promise.all([...outdated].map(async (name) => (await fresh(name)).arrayBuffer()));
  localStorage.setItem(RECORD, JSON.stringify({ ...record, ...edition }));
}

// A link opens its own notebook alone. Each tab of the last visit would start a Python of its own,
// and could come up in front.
async function forgetTabs() {
  const layout = await openStore("statedb");
  await layout?.ask("clear");
  layout?.close();
}

// On a slow device an autosave can begin before the last has ended. JupyterLab would take that for
// someone else's edit, and offer to revert the student's work.
function saveOneAtATime(context) {
  if (!context || Object.hasOwn(context, "save")) return;
  const save = context.save.bind(context);
  let [running, next] = [Promise.resolve(), null];
  function begin() {
    next = null;
    return (running = save());
  }
  context.save = () => (next ??= running.then(begin, begin));
}

function whenStarted(app, notices) {
  const guard = () => saveOneAtATime(app.shell.currentWidget?.context);
  app.shell.currentChanged.connect(guard);
  guard();
  for (const message of notices) {
    app.commands.execute("apputils:notify", { message, type: "info", options: { autoClose: false } });
  }
  // Pyodide cannot be interrupted on a static host. So the stop button saves, and offers a restart.
  app.commands.commandExecuted.connect(async (_, { id }) => {
    const { context, sessionContext } = app.shell.currentWidget ?? {};
    if (!/:interrupt(-kernel)?$/.test(id) || !sessionContext) return;
    await context?.save();
    await app.commands.execute("kernelmenu:restart");
  });
}

// JupyterLab takes about as long to start as Python. So the worker of the first kernel is made now,
// and handed to JupyterLite when it asks for one.
function startKernelEarly() {
  if (crossOriginIsolated) return; // there JupyterLite uses another kind of worker
  const early = new Worker(here("python/kernel_worker.mjs"), { type: "module" });
  const Usual = Worker;
  window.Worker = function (address, options) {
    if (!String(address).includes("/comlink.worker.")) return new Usual(address, options);
    window.Worker = Usual;
    return early;
  };
}

export async function prepare() {
  startKernelEarly();
  const notices = [];
  try {
    await takeUpdates(notices);
    if (new URLSearchParams(location.search).has("path")) await forgetTabs();
  } catch (error) {
    notices.push(`Could not look for new versions of the notebooks: ${error.message}`);
  }
  const waiting = setInterval(() => {
    if (!window.jupyterapp) return;
    clearInterval(waiting);
    window.jupyterapp.restored.then(() => whenStarted(window.jupyterapp, notices));
  }, 100);
}
