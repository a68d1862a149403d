import { messageOf } from "../../../base/errors.ts";
import { oneLine } from "../../../base/text.ts";
import { dig } from "../../../harness/payload.ts";
import type { Fault, SourceLine } from "../finding.ts";
import { type Folder, within } from "../folder.ts";
import { languageOfName, languageOfShebang, type ScriptLanguage } from "./languages.ts";
import { type Module, parseModule } from "./module.ts";
import { translatePython } from "./python/translate.ts";
import { translateShell } from "./shell/translate.ts";

const ENDINGS = ["", ".js", ".ts", ".cjs", ".mjs", ".json", "/index.js", "/index.ts"];
const OTHER_LANGUAGE = "not JavaScript, TypeScript, Python or shell";
/** Lines this long on average are a bundler's, and a finding in them is of use to nobody. */
const MINIFIED_LINE = 1000;

/** Parses each script of the folder once. */
export class Loader {
  readonly #modules = new Map<string, Module | undefined>();
  readonly syntaxFaults: Fault[] = [];

  constructor(readonly folder: Folder) {}

  get parsed(): Module[] {
    return [...this.#modules.values()].filter((module) => module !== undefined);
  }

  /** `undefined` for a file that is absent, or that is noted as not analysed. */
  load(file: string): Module | undefined {
    if (!this.#modules.has(file)) this.#modules.set(file, this.#read(file));
    return this.#modules.get(file);
  }

  /** A handler's own command, as a shell script that stands on one line of its config. */
  loadCommand(command: string, { file, line }: SourceLine): Module | undefined {
    const module = this.#parse(file, command, "shell", `a command in ${file}`);
    return module && Object.assign(module, { lineAt: () => line });
  }

  /** The file that a relative specifier in `importer` names. TypeScript names its own files by their `.js`. */
  resolve(importer: string, specifier: string): string | undefined {
    const path = within(importer, "..", specifier);
    const candidates = [...ENDINGS.map((ending) => path + ending), path.replace(/js$/, "ts")];
    return candidates.find((candidate) => (this.folder.kindOf(candidate) ?? "folder") !== "folder");
  }

  #read(file: string): Module | undefined {
    const named = languageOfName(file);
    if (!named && /[^/]\.\w+$/.test(file)) return this.folder.kindOf(file) && this.folder.skip(file, OTHER_LANGUAGE);
    const source = this.folder.read(file)?.replace(/^\ufeff/, "").replaceAll("\r\n", "\n");
    if (source === undefined) return undefined;

    const language = languageOfShebang(source) ?? named;
    if (!language) return this.folder.skip(file, OTHER_LANGUAGE);
    if (source.length / source.split("\n").length > MINIFIED_LINE) return this.folder.skip(file, "minified");
    return this.#parse(file, source, language);
  }

  /** `subject` is what is listed as not analysed if this fails. */
  #parse(file: string, source: string, language: ScriptLanguage, subject = file): Module | undefined {
    try {
      const text = this.#asJavaScript(file, source, language);
      if (text !== undefined) return parseModule({ file, language, source, text }, (name) => this.#import(file, name));
    } catch (error) {
      const isTooComplex = error instanceof RangeError || /stack space/.test(messageOf(error));
      if (isTooComplex) return this.folder.skip(subject, "too complex");
      if (source.includes("\0")) return this.folder.skip(subject, "binary");
      if (language === "javascript") this.syntaxFaults.push(syntaxFault(file, error));
    }
    return this.folder.skip(subject, "could not be parsed");
  }

  #asJavaScript(file: string, source: string, language: ScriptLanguage): string | undefined {
    if (language === "shell") return translateShell(source);
    if (language === "python") return translatePython(source, (dotted) => this.#findPythonModule(file, dotted));
    return source;
  }

  #import(importer: string, specifier: string): Module | undefined {
    const target = specifier.startsWith(".") ? this.resolve(importer, specifier) : undefined;
    return target === undefined || target.endsWith(".json") ? undefined : this.load(target);
  }

  /** Python looks beside the script, and hooks often add the folders above it to its path. */
  #findPythonModule(importer: string, dotted: string): string | undefined {
    const path = dotted.replace(/^\.+/, "").replaceAll(".", "/");
    const specifiers = ["./", "../", "../../"].map((start) => `${start}${path}.py`);
    return specifiers.find((specifier) => this.folder.kindOf(within(importer, "..", specifier)) === "file");
  }
}

function syntaxFault(file: string, error: unknown): Fault {
  return {
    rule: "script-syntax",
    severity: "warning",
    file,
    line: Number(dig(error, "loc", "line")) || 1,
    harnesses: [],
    message: `This script does not parse (${oneLine(messageOf(error), 100)}), so its hook is likely to crash.`,
    fix: "Correct the syntax.",
  };
}
