// The whole module graph of a packed executable (see pack.ts), which puts a definition of PACK_START before this line.
const file = Deno.openSync(Deno.execPath());
const decoder = new TextDecoder();
const loaded = new Map();

function read(start, length) {
  const bytes = new Uint8Array(length);
  file.seekSync(PACK_START + start, Deno.SeekMode.Start);
  for (let filled = 0; filled < length;) filled += file.readSync(bytes.subarray(filled)) ?? length;
  return decoder.decode(bytes);
}

// The index is read from the same file as the code, as an upgrade may have replaced the one that was started.
const indexLength = Number(read(0, 8));
const index = JSON.parse(read(8, indexLength));

function require(name) {
  if (!loaded.has(name)) {
    const [start, length] = index[name];
    loaded.set(name, {});
    (0, eval)(read(8 + indexLength + start, length))(loaded.get(name), require);
  }
  return loaded.get(name);
}

require("./main.js");
