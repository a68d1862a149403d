/** Programs that change files in place. */
import { isKnown, legible, UNKNOWN } from "../interpreter/unknown.ts";
import { patchEffects } from "../patch.ts";
import { anchored } from "../spelled_paths.ts";
import { Options } from "../options.ts";
import type { Model, Process } from "./process.ts";

/** A `w file` command after an address, or the `w` flag of a substitution. */
const SED_WRITE = /^[ \t]*(?:s([^\\\n])(?:(?:\\.|(?!\1)[^\\\n])*\1){2}[gpiI\d]*|[\d,$]*|\/[^/\n]*\/ ?)w +(.+)$/gm;

export const EDITORS: Record<string, Model> = {
  sed,
  awk,
  apply_patch: applyPatch,
  applypatch: applyPatch,
  patch,
  ed: editsOperands({ valued: "p" }),
  ex: vi,
  vi,
  vim: vi,
  nvim: vi,
  nano: editsOperands({}),
  dos2unix: editsOperands({}),
  unix2dos: editsOperands({}),
  sd: editsOperands({ valued: "f n flags", after: 2, unless: "p preview" }),
  yq(process) {
    const options = process.options({ valued: "o p I" });
    if (options.has("i inplace in-place")) process.edit(options.operands.at(-1));
  },
  prettier: editsOperands({ valued: "config ignore-path parser log-level plugin", when: "w write" }),
  eslint: editsOperands({ valued: "c f config ext format rule max-warnings", when: "fix" }),
  gofmt: editsOperands({ valued: "r", when: "w" }),
  black: editsOperands({ valued: "l t c config line-length exclude", unless: "check diff" }),
  isort: editsOperands({ valued: "l profile", unless: "c check check-only diff" }),
  rustfmt: editsOperands({ valued: "edition config config-path", unless: "check emit" }),
  ruff(process) {
    const options = process.options({ valued: "config select extend-select ignore exclude line-length" });
    const [verb, ...paths] = options.operands;
    if (!(verb === "format" || options.has("fix")) || options.has("check diff")) return;
    for (const path of paths.length ? paths : ["."]) process.edit(path);
  },
  "clang-format": (process) => {
    if (process.args.includes("-i")) { for (const arg of process.args) if (!arg.startsWith("-")) process.edit(arg); }
  },
  rename: (process) => process.mayDestroy(),
};

function editsOperands(how: { valued?: string; after?: number; when?: string; unless?: string }): Model {
  return (process) => {
    const options = process.options(how);
    if ((how.when && !options.has(how.when)) || (how.unless && options.has(how.unless))) return;
    for (const path of options.operands.slice(how.after)) process.edit(path);
  };
}

function vi(process: Process): void {
  const options = process.options({ valued: "c S u U i T cmd" });
  if (!options.has("R M")) { for (const path of options.operands) if (!/^[+-]/.test(path)) process.edit(path); }
}

function sed(process: Process): void {
  const syntax = { valued: "e f l expression file line-length", attached: "i I" };
  const options = new Options(withoutBsdSuffix(process.args), syntax);
  const inPlace = options.has("i I in-place");
  const operands = [...options.operands];
  const scripts = options.has("e f expression file") ? options.values("e expression") : operands.splice(0, 1);
  for (const [, , path] of scripts.join("\n").matchAll(SED_WRITE)) process.write(path);
  for (const path of operands) inPlace ? process.edit(path) : process.read(path);
}

/** On BSD the suffix for backups is an argument of its own, as in `sed -Ei '' …` and `sed -i .bak …`. */
function withoutBsdSuffix(args: string[]): string[] {
  const flag = args.findIndex((arg) => /^-[Eanrsuz]*[iI]$/.test(arg));
  const isSuffix = flag >= 0 && /^(?:|~|[._][\w-]+|bak|orig)$/.test(args[flag + 1] ?? "-");
  // With nothing after it, it is the file: `sed -e s/a/b/ -i .env`.
  return isSuffix && flag + 2 < args.length ? args.toSpliced(flag + 1, 1) : args;
}

function awk(process: Process): void {
  const options = process.options({ valued: "F v f i e l include file source assign field-separator", ordered: true });
  const operands = [...options.operands];
  const source = (options.has("f e file source") ? options.values("e source") : operands.splice(0, 1)).join("\n");
  for (
    const [, path] of source.matchAll(
      /\bprintf?\b(?:"[^"\n]*"|[^;{}()"\n>]|\([^()\n]*\)){0,200}>>?\s*"([^"\n]+)"\s*(?=[;}\n]|$)/g,
    )
  ) {
    process.write(path);
  }
  for (const [, command = ""] of source.matchAll(/\bsystem\s*\(\s*(?:"([^"\\]*)"\s*\))?/g)) {
    process.spawnShell(command || UNKNOWN);
  }
  process.hasPrinted = false;
  if (!options.values("i include").some((library) => library.startsWith("inplace"))) return;
  for (const path of operands) if (!/^\w+=/.test(path)) process.edit(path);
}

function applyPatch(process: Process): void {
  const text = process.args[0] ?? process.input;
  if (text.trim() === UNKNOWN) return process.mayDestroy();
  const { cwd } = process.launch;
  const { effects } = process.frame.analysis.recorder;
  process.frame.analysis.budget.spend(text.length);
  const patched = patchEffects(text, isKnown(cwd) ? cwd : undefined);
  for (const { path, added = "" } of patched.writes) {
    if (isKnown(path)) effects.writes.push({ path, added: legible(added) });
  }
  for (const gone of patched.deletes) if (isKnown(gone.path)) effects.deletes.push(gone);
  if (isKnown(text)) effects.patchProblems.push(...patched.patchProblems);
  effects.mayDestroy ||= patched.mayDestroy || !isKnown(text);
}

function patch(process: Process): void {
  const options = process.options({ valued: "p i o d r B D F V z strip input output directory reject-file" });
  if (options.has("dry-run C check")) return;
  const folder = options.value("d directory") ?? ".";
  const [original, diffFile = options.value("i input") ?? "-"] = options.operands;
  const target = options.value("o output") ?? original;
  if (target) process.edit(target === "-" ? target : anchored(folder, target));
  else applyDiff(process, process.read(diffFile), folder, Number(options.value("p strip") ?? 0));
}

/** Records the files that a unified diff changes. `strip` is the number of leading names to drop from their paths. */
export function applyDiff(process: Process, diff: string, folder: string, strip: number): void {
  if (!isKnown(diff)) process.mayDestroy();
  if (!isKnown(diff) && !diff.includes("\n+++ ")) process.write(folder, { tree: true, keeps: true });
  const located = (path: string) => anchored(folder, path.split("/").slice(strip).join("/"));
  for (const section of diff.split(/^(?=--- .*\n\+\+\+ )/m)) {
    const [header, before = "", after = ""] = /^--- ([^\t\n]+).*\n\+\+\+ ([^\t\n]+)/.exec(section) ?? [];
    if (!header) continue;
    const added = section.slice(header.length).split("\n").filter((line) => line[0] === "+").map((line) =>
      line.slice(1)
    );
    if (after === "/dev/null") process.delete(located(before));
    else process.write(located(after), { keeps: true, text: `${added.join("\n")}\n` });
  }
}
