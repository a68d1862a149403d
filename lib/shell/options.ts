/** A command's argument. `undefined` stands for one whose value is unknown. */
export type Argument = string | undefined;

/**
 * How a program reads its arguments. Names are given without dashes and parted by spaces.
 * `f|force` gives one option two names, and the option is then asked for by the last.
 */
export interface Syntax {
  /** Options that take a value, attached or as the next argument. */
  valued?: string;
  /** Short options whose value, if any, is attached, as in `sed -i.bak`. */
  attached?: string;
  /** Options without a value. They need listing only to have two names, or for `likeGit`. */
  switches?: string;
  /** The first operand ends the options, as it does for a program that runs another. */
  ordered?: boolean;
  /** Any unambiguous start of a long name stands for it, `--no-x` takes `--x` back, and unlisted options are ignored. */
  likeGit?: boolean;
}

type OptionKind = "valued" | "attached" | "switches";

interface KnownOption {
  name: string;
  kind: OptionKind;
}

/** Arguments as `getopt_long` reads them: clusters, `--name=value` and `--`. */
export class Options<Word extends Argument = string> {
  /** All arguments that are neither options nor their values. */
  readonly operands: Word[] = [];
  readonly given: { name: string; value?: string }[];
  readonly #names: Set<string>;
  /** How many operands stand before `--`, if there is one. */
  readonly #dashesAt?: number;

  constructor(args: readonly Word[], syntax: Syntax = {}) {
    const reader = new OptionReader(syntax);
    const remaining = args.values();
    const takeNext = () => remaining.next().value;
    let areOptionsOver = false;
    for (const arg of remaining) {
      if (areOptionsOver || arg === undefined || arg === "-" || !arg.startsWith("-")) {
        this.operands.push(arg);
        if (syntax.ordered) areOptionsOver = true;
      } else if (arg === "--") {
        this.#dashesAt = this.operands.length;
        areOptionsOver = true;
      } else if (arg.startsWith("--")) {
        reader.readLong(arg.slice(2), takeNext);
      } else {
        reader.readLetters(arg.slice(1), takeNext);
      }
    }
    this.given = reader.inForce();
    this.#names = new Set(this.given.map(({ name }) => name));
  }

  get beforeDashes(): Word[] {
    return this.operands.slice(0, this.#dashesAt);
  }

  /** `undefined` if there is no `--`. */
  get afterDashes(): Word[] | undefined {
    return this.#dashesAt === undefined ? undefined : this.operands.slice(this.#dashesAt);
  }

  has(names: string): boolean {
    return namesIn(names).some((name) => this.#names.has(name));
  }

  /** One entry for each use of these options: its value, or `undefined` if that is missing or unknown. */
  uses(names: string): Argument[] {
    const wanted = namesIn(names);
    return this.given.filter(({ name }) => wanted.includes(name)).map(({ value }) => value);
  }

  values(names: string): string[] {
    return this.uses(names).filter((value) => value !== undefined);
  }

  /** The last value given, which is the one that counts. */
  value(names: string): string | undefined {
    return this.values(names).at(-1);
  }
}

/** The arguments of git, or of a program that reads them in the same way. */
export function gitOptions(args: readonly Argument[], syntax: Syntax): Options<Argument> {
  return new Options(args, { ...syntax, likeGit: true });
}

class OptionReader {
  readonly #known = new Map<string, KnownOption>();
  readonly #given: Options["given"] = [];
  /** For each option, how many options had been given when its `--no-` form came. */
  readonly #takenBackAt = new Map<string, number>();

  constructor(private readonly syntax: Syntax) {
    for (const kind of ["switches", "attached", "valued"] as const) {
      for (const entry of namesIn(syntax[kind] ?? "")) {
        const spellings = entry.split("|");
        const option = { name: spellings.at(-1)!, kind };
        for (const spelling of spellings) this.#known.set(spelling, option);
      }
    }
  }

  readLong(text: string, takeNext: () => Argument): void {
    const equals = text.indexOf("=");
    const spelling = equals < 0 ? text : text.slice(0, equals);
    const option = this.syntax.likeGit ? this.#startingWith(spelling) : this.#named(spelling);
    if (!option) return this.#takeBack(spelling);
    const { name, kind } = option;
    if (equals >= 0) this.#given.push({ name, value: text.slice(equals + 1) });
    else if (kind === "valued") this.#given.push({ name, value: takeNext() });
    else this.#given.push({ name });
  }

  readLetters(letters: string, takeNext: () => Argument): void {
    for (let at = 0; at < letters.length; at++) {
      const option = this.#named(letters[at]!);
      if (!option) continue;
      const { name, kind } = option;
      if (kind === "switches") {
        this.#given.push({ name });
        continue;
      }
      const rest = letters.slice(at + 1);
      // `gh` accepts `-X=DELETE`.
      const attached = this.syntax.likeGit ? rest.replace(/^=/, "") : rest;
      const isSeparate = attached === "" && kind === "valued";
      this.#given.push({ name, value: isSeparate ? takeNext() : attached });
      return;
    }
  }

  inForce(): Options["given"] {
    return this.#given.filter(({ name }, index) => index >= (this.#takenBackAt.get(name) ?? 0));
  }

  #named(spelling: string): KnownOption | undefined {
    const option = this.#known.get(spelling);
    if (option || this.syntax.likeGit) return option;
    return { name: spelling, kind: "switches" };
  }

  #startingWith(start: string): KnownOption | undefined {
    const fitting = [...this.#known.keys()].filter((name) => name.length > 1 && name.startsWith(start));
    if (fitting.includes(start)) return this.#known.get(start);
    return fitting.length === 1 ? this.#known.get(fitting[0]!) : undefined;
  }

  #takeBack(spelling: string): void {
    const option = spelling.startsWith("no-") ? this.#startingWith(spelling.slice("no-".length)) : undefined;
    if (option) this.#takenBackAt.set(option.name, this.#given.length);
  }
}

function namesIn(list: string): string[] {
  return list.split(" ").filter(Boolean);
}
