// The whole module graph of a packed executable (see pack.ts), which puts a definition of HEADER before this line.
const { core } = Deno[Deno.internal];
const path = Deno.execPath();
const file = Deno.openSync(path);
const chunks = new Map();

function read(start, length) {
  const bytes = new Uint8Array(length);
  file.seekSync(start, Deno.SeekMode.Start);
  for (let filled = 0; filled < length;) filled += file.readSync(bytes.subarray(filled)) ?? length;
  return core.decode(bytes);
}

/** A chunk's exports. It is loaded when the first of them is asked for. */
function require(start, length, isEager) {
  if (!chunks.has(start)) {
    let hasBegun = false;
    const get = (_, name, exports) => {
      if (hasBegun) throw new Error("A chunk failed to load, or uses something rare while it loads.");
      hasBegun = true;
      const source = read(start, length);
      // V8's flags make `eval` compile every function at once, while a script is still compiled lazily.
      const [chunk, failure] = isEager ? [(0, eval)(source)] : core.evalContext(source, "file:///belay");
      if (failure) throw failure.thrown;
      const loaded = Object.create(null);
      const listed = chunk(loaded, require, later, core);
      if (listed) Object.setPrototypeOf(loaded, lookUpIn(listed, loaded));
      return Object.setPrototypeOf(exports, loaded)[name];
    };
    chunks.set(start, Object.setPrototypeOf(Object.create(null), new Proxy({}, { get })));
  }
  return chunks.get(start);
}

/** A chunk can give its exports as a list, after a text with their names. Few of them are ever asked for. */
function lookUpIn(listed, loaded) {
  const names = listed[0].split(" ");
  return new Proxy({}, { get: (_, name) => loaded[name] = listed[names.indexOf(name)] });
}

function later(start, length, isEager) {
  return Promise.resolve(require(start, length, isEager));
}

// The header is read from the same file as the code, as an upgrade may have replaced the one that was started.
const layouts = JSON.parse(read(...HEADER));
// A hook's layout has no CLI, so it serves only the call that the installer writes. Asking for any export starts it.
const name = Deno.args[0] === "--harness" && path.slice(path.lastIndexOf("/belay-") + 7);
const isHook = Object.hasOwn(layouts, name);
// A hook shows no stack, and each file that it finds absent is an error.
if (isHook) Error.stackTraceLimit = 0;
require(...layouts[isHook ? name : "general"]).start;
