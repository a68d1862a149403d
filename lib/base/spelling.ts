/** Disks on which a name has several spellings: those of macOS and Windows ignore case and Unicode normalisation. */

/** The same for all spellings of a name or a path. */
export function folded(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

/** Whether the disk would find this existing path under another spelling too. */
export function ignoresSpelling(path: string): boolean {
  const names = path.split("/");
  const index = names.findLastIndex((name) => otherSpellings(name).length > 0);
  if (index < 0) return false;
  const folder = names.slice(0, index).join("/");
  const name = names[index]!;
  return otherSpellings(name).some((other) => isSameEntry(`${folder}/${other}`, `${folder}/${name}`));
}

/** The name under which `folder` lists an entry that exists. */
export function storedName(folder: string, name: string): string {
  let names: string[];
  try {
    names = [...Deno.readDirSync(folder)].map((entry) => entry.name);
  } catch {
    // A folder can be open to pass through and closed to listing.
    return name;
  }
  if (names.includes(name)) return name;
  const wanted = folded(name);
  return names.find((stored) => folded(stored) === wanted) ?? name;
}

/** An existing path without its links, and with each name as the disk stores it. Throws if it does not exist. */
export function storedPath(path: string): string {
  const real = Deno.realPathSync(path);
  // Only the `realpath` of macOS gives the stored names by itself.
  if (Deno.build.os === "darwin" || !ignoresSpelling(real)) return real;
  let stored = "";
  for (const name of real.split("/").slice(1)) stored += `/${storedName(stored || "/", name)}`;
  return stored;
}

function otherSpellings(name: string): string[] {
  const otherCase = name === name.toLowerCase() ? name.toUpperCase() : name.toLowerCase();
  return [otherCase, name.normalize("NFC"), name.normalize("NFD")].filter((other) => other !== name);
}

function isSameEntry(first: string, second: string): boolean {
  try {
    return Deno.lstatSync(first).ino === Deno.lstatSync(second).ino;
  } catch {
    return false;
  }
}
