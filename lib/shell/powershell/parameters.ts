import type { PowershellArgument } from "./syntax.ts";
import { literalOf, nativeWord, pathWord, UNKNOWN_WORD } from "./words.ts";

/** The parameters that take a value, among those of the cmdlets that Belay knows. */
const VALUED = `path literalpath filepath destination newname name itemtype type value inputobject target encoding
  filter include exclude width command argumentlist childpath workingdirectory erroraction ea warningaction wa
  errorvariable outvariable totalcount tail`.split(/\s+/);
const SWITCHES = ["recurse", "force", "whatif", "append"];

/** A cmdlet's arguments by the lower-case names of its parameters. A name may be cut short. */
export class Parameters {
  #given = new Map<string, PowershellArgument>();

  /** `positional` names the parameters that take the arguments without a name, in order. */
  constructor(args: PowershellArgument[], positional: string[]) {
    const known = [...positional, ...SWITCHES, ...VALUED];
    const unnamed: PowershellArgument[] = [];
    const rest = args.values();
    for (const argument of rest) {
      const [, start, colon] = /^-([a-z]+)(:?)$/.exec(bareText(argument).toLowerCase()) ?? [];
      if (!start) {
        unnamed.push(argument);
        continue;
      }
      const name = known.find((name) => name === start) ?? known.find((name) => name.startsWith(start)) ?? start;
      const value: PowershellArgument = colon || VALUED.includes(name) ? rest.next().value ?? [] : [];
      if (!isFalse(value)) this.#given.set(name === "filepath" ? "path" : name, value);
    }
    for (const name of positional) {
      const isNamed = this.has(name) || (name === "path" && this.has("literalpath"));
      const argument = isNamed ? undefined : unnamed.shift();
      if (argument) this.#given.set(name, argument);
    }
  }

  has(...names: string[]): boolean {
    return names.some((name) => this.#given.has(name));
  }

  literal(name: string): string | undefined {
    const [word] = this.#given.get(name) ?? [];
    return word && literalOf(word);
  }

  words(name: string): string[] {
    return (this.#given.get(name) ?? []).map(nativeWord);
  }

  /** One path that is no pattern. */
  path(name: string, otherwise = UNKNOWN_WORD): string {
    const [word] = this.#given.get(name) ?? [];
    return word ? pathWord(word, false) : otherwise;
  }

  /** What the cmdlet acts on. That is unknown where a pipeline brings it or a filter narrows it. */
  targets(): string[] {
    const literal = this.#given.get("literalpath");
    const words = literal ?? this.#given.get("path");
    if (!words || this.has("filter", "include", "exclude")) return [UNKNOWN_WORD];
    return words.map((word) => pathWord(word, !literal));
  }
}

function bareText([word = []]: PowershellArgument): string {
  const [piece] = word;
  return word.length === 1 && piece?.kind === "text" && !piece.isQuoted ? piece.text : "";
}

function isFalse([word = []]: PowershellArgument): boolean {
  const [piece] = word;
  return piece?.kind === "variable" && piece.name.toLowerCase() === "false";
}
