import { messageOf } from "../../../base/errors.ts";
import { oneLine } from "../../../base/text.ts";
import { dig } from "../../../harness/payload.ts";
import type { Fault } from "../finding.ts";
import { type Folder, within } from "../folder.ts";
import { type Module, parseModule } from "./module.ts";

export const JAVASCRIPT = /\.[cm]?[jt]s$/;
const JAVASCRIPT_SHEBANG = /^#!.*\b(?:node|bun|deno|tsx)\b/;
const ENDINGS = ["", ".js", ".ts", ".cjs", ".mjs", ".json", "/index.js", "/index.ts"];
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
    if (!this.#modules.has(file)) this.#modules.set(file, this.#parse(file));
    return this.#modules.get(file);
  }

  /** The file that a relative specifier in `importer` names. TypeScript names its own files by their `.js`. */
  resolve(importer: string, specifier: string): string | undefined {
    const path = within(importer, "..", specifier);
    return [...ENDINGS.map((ending) => path + ending), path.replace(/js$/, "ts")]
      .find((candidate) => (this.folder.kindOf(candidate) ?? "folder") !== "folder");
  }

  #parse(file: string): Module | undefined {
    const hasExtension = /\.\w+$/.test(file);
    if (hasExtension && !JAVASCRIPT.test(file)) {
      return this.folder.kindOf(file) && this.folder.skip(file, "not JavaScript or TypeScript");
    }
    const source = this.folder.read(file)?.replace(/^\ufeff/, "");
    if (source === undefined) return undefined;
    if (!hasExtension && !JAVASCRIPT_SHEBANG.test(source)) {
      return this.folder.skip(file, "not JavaScript or TypeScript");
    }
    if (source.length / source.split("\n").length > MINIFIED_LINE) return this.folder.skip(file, "minified");
    try {
      return parseModule(file, source, (specifier) => {
        const target = specifier.startsWith(".") ? this.resolve(file, specifier) : undefined;
        return target === undefined || target.endsWith(".json") ? undefined : this.load(target);
      });
    } catch (error) {
      if (error instanceof RangeError || /stack space/.test(messageOf(error))) {
        return this.folder.skip(file, "too complex");
      }
      if (source.includes("\0")) return this.folder.skip(file, "binary");
      this.syntaxFaults.push({
        rule: "script-syntax",
        severity: "warning",
        file,
        line: Number(dig(error, "loc", "line")) || 1,
        harnesses: [],
        message: `This script does not parse (${oneLine(messageOf(error), 100)}), so its hook is likely to crash.`,
        fix: "Correct the syntax.",
      });
      return this.folder.skip(file, "does not parse");
    }
  }
}
