/** How a program reads its arguments. Names are given without dashes and parted by spaces. */
export interface Syntax {
  /** Options that take a value, attached or as the next argument. */
  valued?: string;
  /** Short options whose value, if any, is attached, as in `sed -i.bak`. */
  attached?: string;
  /** The first operand ends the options, as it does for a program that runs another. */
  ordered?: boolean;
}

/** Arguments as `getopt_long` reads them: clusters, `--name=value` and `--`. */
export class Options {
  readonly operands: string[] = [];
  readonly given: { name: string; value?: string }[] = [];

  constructor(args: readonly string[], { valued = "", attached = "", ordered = false }: Syntax = {}) {
    let isOver = false;
    for (let at = 0; at < args.length; at++) {
      const arg = args[at]!;
      if (isOver || arg.length < 2 || arg[0] !== "-") {
        this.operands.push(arg);
        isOver ||= ordered;
      } else if (arg === "--") isOver = true;
      else if (arg[1] === "-") {
        const equals = arg.indexOf("=");
        const name = arg.slice(2, equals < 0 ? undefined : equals);
        this.given.push({
          name,
          value: equals >= 0 ? arg.slice(equals + 1) : among(valued, name) ? args[++at] : undefined,
        });
      } else {
        for (let letter = 1; letter < arg.length; letter++) {
          const name = arg[letter]!;
          if (!among(valued, name) && !among(attached, name)) {
            this.given.push({ name });
            continue;
          }
          this.given.push({ name, value: arg.slice(letter + 1) || (among(valued, name) ? args[++at] : "") });
          break;
        }
      }
    }
  }

  has(names: string): boolean {
    return this.given.some(({ name }) => among(names, name));
  }

  values(names: string): string[] {
    return this.given.flatMap(({ name, value }) => value !== undefined && among(names, name) ? value : []);
  }

  /** The last value given, which is the one that counts. */
  value(names: string): string | undefined {
    return this.values(names).at(-1);
  }
}

function among(names: string, name: string): boolean {
  return name !== "" && ` ${names} `.includes(` ${name} `);
}
