/** Appends to a list that keeps only its newest `limit` items. */
export function pushBounded<T>(items: T[], item: T, limit: number): void {
  items.push(item);
  if (items.length > limit) items.splice(0, items.length - limit);
}

/** A set of names that are parted by white space. */
export function names(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}
