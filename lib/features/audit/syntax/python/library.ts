/** The parts of Python's standard library by which a hook reads its input, prints and ends. */
import { UNKNOWN, unknownFrom } from "../translation.ts";

const VALUES = new Map([
  ["sys.argv", "process.argv.slice(1)"],
  ["sys.stdout", "process.stdout"],
  ["sys.stderr", "process.stderr"],
  ["os.environ", "process.env"],
]);

export function libraryValue(name: string): string | undefined {
  return VALUES.get(name);
}

/** The arguments are translated already. */
export function libraryCall(name: string, positional: string[], keywords: Map<string, string>): string | undefined {
  if (positional.some((argument) => argument.startsWith("..."))) {
    return name === "print" ? print(keywords.get("file"), positional) : undefined;
  }
  const [first = UNKNOWN, second] = positional;
  switch (name) {
    case "print":
      return print(keywords.get("file"), positional);
    case "json.dumps":
      return `JSON.stringify(${first})`;
    case "json.dump":
      return print(second ?? UNKNOWN, [`JSON.stringify(${first})`]);
    case "sys.exit":
    case "os._exit":
    case "exit":
    case "SystemExit":
      return `process.exit(${positional[0] ?? 0})`;
    case "os.getenv":
      return second ? `(process.env[${first}] ?? ${second})` : `process.env[${first}]`;
    case "os.getcwd":
    case "Path.cwd":
      return "process.cwd()";
    case "len":
      return `(${first}).length`;
  }
}

function print(stream: string | undefined, values: string[]): string {
  if (stream === undefined || stream === "process.stdout") return `console.log(${values.join(", ")})`;
  return /stderr/.test(stream) ? `console.error(${values.join(", ")})` : unknownFrom([stream, ...values]);
}
