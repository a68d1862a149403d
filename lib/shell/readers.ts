/** The programs that show the files they are given, each with its options that take a value. */
export const READERS: ReadonlyMap<string, string> = new Map([
  ["cat", ""],
  ["head", "n c lines bytes"],
  ["tail", "n c s lines bytes pid"],
  ["nl", "b d f h i l n s v w"],
  ["bat", "l r language line-range style"],
  ["less", ""],
  ["more", ""],
]);
