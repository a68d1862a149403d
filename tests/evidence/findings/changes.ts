export const SETTINGS = { files: {} };

/** Changed files, from each one's text before and after. */
export function changesOf(versions: Record<string, (string | undefined)[]>) {
  return Object.entries(versions).map(([path, [before, after]]) => {
    const statusIfThere = before === undefined ? "added" : "changed";
    return {
      path,
      status: after === undefined ? "removed" : statusIfThere,
      before: () => Promise.resolve(before),
      after: () => Promise.resolve(after),
    };
  });
}
