const SEPARATOR = /&&|[|;\n]/y;
/** Redirections that store nothing, at a command's end. */
const REDIRECTIONS = /(?:(?:2>&1|2?> ?\/dev\/null)(?: +|(?=[;|)\n]|$)))+/y;
const BARE_PIECE = /[\w@%+=:,./^~*?-]+|'[^']*'|\$(?:[\w?]|\{\w+\})|[[\]](?=[ ;\n]|$)/y;
const QUOTED_PIECE = /[^"$`\\]+|\\.|\$(?:[\w?]|\{\w+\}|(?="))/y;

/** The words, as typed, of each simple command, those in substitutions too. `undefined` at any other syntax. */
export function simpleCommands(text: string): string[][] | undefined {
  const commands: string[][] = [];
  let at = 0;
  const take = (pattern: RegExp) => {
    pattern.lastIndex = at;
    return pattern.test(text) && (at = pattern.lastIndex, true);
  };
  const takeText = (wanted: string) => text.startsWith(wanted, at) && (at += wanted.length, true);
  /** Moves past the pieces of a word. False if something that it opened does not close. */
  const readPieces = (piece: RegExp): boolean => {
    while (true) {
      if (take(piece)) continue;
      if (takeText("$(")) {
        if (!readList() || !takeText(")")) return false;
      } else if (piece === BARE_PIECE && takeText('"')) {
        if (!readPieces(QUOTED_PIECE) || !takeText('"')) return false;
      } else return true;
    }
  };
  const readList = (): boolean => {
    do {
      const words: string[] = [];
      commands.push(words);
      while (take(/ */y) && !take(REDIRECTIONS)) {
        const start = at;
        if (!readPieces(BARE_PIECE) || text[at] === ">") return false;
        if (at === start) break;
        words.push(text.slice(start, at));
      }
    } while (take(SEPARATOR));
    return true;
  };
  return readList() && at === text.length ? commands : undefined;
}
