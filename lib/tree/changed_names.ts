/** Compares two of git's `-z` listings, which are long and mostly the same. */

/** What only `before` lists and what only `now` does. `undefined` if that is over `limit` names, or not all is UTF-8. */
export function changedNames(
  before: Uint8Array,
  now: Uint8Array,
  limit: number,
): { gone: string[]; added: string[] } | undefined {
  const [old, fresh] = [textOf(before), textOf(now)];
  if (old.includes("\ufffd") || fresh.includes("\ufffd")) return undefined;
  if (old === fresh) return { gone: [], added: [] };
  const shortest = Math.min(old.length, fresh.length);
  const head = longest(shortest, (length) => old.slice(0, length) === fresh.slice(0, length));
  const tail = longest(shortest - head, (length) => old.slice(-length) === fresh.slice(-length));
  const middleOf = (text: string) => {
    const middle = text.slice(
      text.lastIndexOf("\0", head - 1),
      text.indexOf("\0", text.length - tail) + 1 || undefined,
    );
    return new Set(middle.split("\0").filter(Boolean));
  };
  const [left, right] = [middleOf(old), middleOf(fresh)];
  const [gone, added] = [[...left].filter((name) => !right.has(name)), [...right].filter((name) => !left.has(name))];
  if (gone.length + added.length > limit) return undefined;
  // Git lists a file once for each side of a merge conflict, so a name can be outside the middle too.
  const lacks = (text: string) => (name: string) => !text.includes(`\0${name}\0`);
  return { gone: gone.filter(lacks(fresh)), added: added.filter(lacks(old)) };
}

/** With a NUL on both sides of every name. */
function textOf(listing: Uint8Array): string {
  return `\0${new TextDecoder("utf-8", { ignoreBOM: true }).decode(listing)}`;
}

/** The greatest length up to `most` that `fits`, or 0. Comparing whole slices is far quicker than a loop. */
function longest(most: number, fits: (length: number) => boolean): number {
  let low = 0;
  for (let high = most; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
