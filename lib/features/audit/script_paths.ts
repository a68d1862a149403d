/** Which words of a command name scripts, and where those are. */
import { basename } from "@std/path/posix";
import type { CommandLine, CommandWord, WordPiece } from "./command_line.ts";
import type { Config } from "./configs.ts";

export interface ScriptPath {
  word: CommandWord;
  /** What the path starts from. `base` is the config's project or plugin; `unknown` only running the hook would tell. */
  anchor: "base" | "cwd" | "home" | "root" | "unknown";
  /** The rest of the path. */
  rest: string;
  /** It is an argument of another script, which may look for it anywhere. */
  isPassed: boolean;
  /** The system starts it as a program, with no interpreter named before it. */
  isProgram: boolean;
  /** The words after it. One that the shell computes is `undefined`. */
  args: (string | undefined)[];
  /** The word after it, which is the rest of the path if a space has split that. */
  next?: string;
}

const INTERPRETER = /^(?:node|bun|deno|tsx|ts-node|python[\d.]*|(?:ba|z|da)?sh|ruby|perl|php|pwsh|source|\.)$/;
/** Programs that run an interpreter, a script or any other tool. */
const LAUNCHER = /^(?:npx|bunx|uvx?|poetry|pipenv|pdm)$/;
const SCRIPT = /^[^\n;(){}]+\.(?:[cm]?[jt]s|py|(?:ba|z)?sh|rb|pl|php|ps1|cmd)$/;
const INLINE_CODE = /^(?:-[ecpm]|--eval|--print|eval)$/;
/** One for Windows, or a template with a placeholder in it. */
const NOT_A_POSIX_PATH = /^[a-z]:|[%\\<]|\{\{/i;
const REPOSITORY_ROOT = /git rev-parse --show-toplevel/;

/** `startFolder` is where the handler says that it runs. */
export function scriptPathsOf(line: CommandLine, config: Config, startFolder?: string): ScriptPath[] {
  let cwd: Pick<ScriptPath, "anchor" | "rest"> = { anchor: "cwd", rest: "" };
  if (startFolder) cwd = { anchor: /^[/~]|\$/.test(startFolder) ? "unknown" : "base", rest: startFolder };
  const place = (word: CommandWord) => {
    const path = anchored(withOwnVariables(word.pieces, line), config);
    return path.anchor === "cwd" && cwd.anchor !== "cwd" ? { ...cwd, rest: `${cwd.rest}/${path.rest}` } : path;
  };
  return line.commands.flatMap((words) => {
    if (words[0]?.text === "cd" && words[1]) {
      const target = place(words[1]);
      cwd = target.anchor === "cwd" ? { anchor: "unknown", rest: "" } : target;
    }
    const { own, passed } = scriptWords(words);
    return [...own, ...passed].map((word) => {
      const after = words.slice(words.indexOf(word) + 1);
      return {
        word,
        ...place(word),
        isPassed: passed.includes(word),
        isProgram: word === words[0],
        args: after.map(({ text, pieces }) => pieces.every(({ kind }) => kind === "text") ? text : undefined),
        next: after[0]?.text,
      };
    });
  });
}

/** Fills in the variables that the command sets itself, as in `root="$(…)"; "$root/hook.sh"`. */
function withOwnVariables(pieces: WordPiece[], { assigned }: CommandLine): WordPiece[] {
  return pieces.flatMap((piece) => piece.kind === "variable" && assigned.get(piece.name)?.pieces || [piece]);
}

function scriptWords([program, ...args]: CommandWord[]): { own: CommandWord[]; passed: CommandWord[] } {
  const none = { own: [], passed: [] };
  if (!program) return none;
  if (LAUNCHER.test(basename(program.text))) {
    const start = args.findIndex(({ text }, index) =>
      !/^-|^run$/.test(text) && !/^--(?:with|p)/.test(args[index - 1]?.text ?? "")
    );
    const launched = args[start];
    if (!launched) return none;
    return isScript(launched) ? { own: [launched], passed: [] } : scriptWords(args.slice(start));
  }
  if (!INTERPRETER.test(basename(program.text))) {
    return isPath(program) ? { own: [program], passed: args.filter(isScript) } : none;
  }
  const scripts = args.filter(isScript);
  const first = scripts[0] ?? args.slice(0, 1).find(isPath);
  const runsInlineCode = args.slice(0, first && args.indexOf(first)).some((word) => INLINE_CODE.test(word.text));
  return runsInlineCode || !first ? { own: [], passed: scripts } : { own: [first], passed: scripts.slice(1) };
}

/** Not a flag, a scoped package or a URL. */
function isPath({ text }: CommandWord): boolean {
  return text.includes("/") && !/^[-@]|^\w+:/.test(text);
}

function isScript({ text }: CommandWord): boolean {
  return SCRIPT.test(text.replace(/^\$\{.*\}|^\$\(.*\)/, "$")) && !/^[-@]|^\w+:/.test(text);
}

function anchored(pieces: WordPiece[], config: Config): Pick<ScriptPath, "anchor" | "rest"> {
  const [head, ...tail] = pieces;
  if (!head || tail.some((piece) => piece.kind !== "text")) return { anchor: "unknown", rest: "" };
  const rest = tail.map((piece) => piece.kind === "text" ? piece.text : "").join("");
  if (head.kind === "text") {
    const path = head.text + rest;
    if (/^~\//.test(path)) return { anchor: "home", rest: path.slice(1) };
    if (NOT_A_POSIX_PATH.test(path)) return { anchor: "unknown", rest: path };
    return { anchor: path.startsWith("/") ? "root" : "cwd", rest: path };
  }
  if (head.kind === "computed") {
    return { anchor: REPOSITORY_ROOT.test(head.source) && !config.isPlugin ? "base" : "unknown", rest };
  }
  const { plugin, projectVariables } = config.contract;
  if ((config.isPlugin ? plugin.rootVariables : projectVariables).includes(head.name)) return { anchor: "base", rest };
  if (head.fallback) return anchored([...head.fallback, ...tail], config);
  if (head.name === "HOME") return { anchor: "home", rest };
  return { anchor: head.name === "PWD" ? "cwd" : "unknown", rest };
}
