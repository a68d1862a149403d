/** Finds protected paths in inline scripts. It reads text, not meaning, so what it finds never blocks. */
import type { InlineScript } from "../../../../shell/effects.ts";
import { destinationOf } from "../../../../shell/links.ts";
import { anchored } from "../../../../shell/spelled_paths.ts";
import { belayFiles, configFiles, guardedMemory, isPlan, vitalContent } from "../../protected.ts";
import type { GuardContext } from "../../context.ts";

const WRITE_CALL = new RegExp(
  [
    /(?:open\w*|File\.new)\b[^;\n]{0,300}?["'](?:[wax][bt+]{0,2}|r[bt]?\+[bt]?|>>?[^"']*)["']/,
    /(?:write|append)(?:_text|_bytes|(?:Text)?File(?:Sync)?)\b|createWriteStream|file_put_contents|(?:File|IO|Bun)\.write/,
    /\b(?:unlink|rmtree|rmdir|rm_rf|rm_r|rm|rename|truncate|touch|symlink|copyFile|cp)(?:Sync)?\s*\(|\bunlink\s/,
    /\b(?:os|Deno)\.(?:remove|replace)|\bshutil\.(?:copy|move)|\bFile\.delete|\bFileUtils\./,
  ].map(({ source }) => source).join("|"),
);

/** A recursive delete and its first argument. */
const TREE_DELETE =
  /\b(?:rmtree|rm_rf|rm_r|remove_tree|rm(?:dir)?(?:Sync)?|Deno\.remove(?:Sync)?)\s*\(([^,;\n]{1,300})/g;
const LITERAL = /(["'`])((?:(?!\1)[^\n\\]|\\.){0,400})\1/g;
const HOME = /\bhome(?:dir)?\b|expanduser|expand_path/i;
const MAX_LITERALS = 1000;

export function protectedPathIn(scripts: InlineScript[], context: GuardContext): string | undefined {
  for (const { source, cwd } of scripts.filter(({ source }) => WRITE_CALL.test(source))) {
    const places = [...guardedMemory(context), ...belayFiles(context), ...configFiles(context)];
    const named = pathsIn(source, cwd, context.home).filter((path) => context.paths.isIn(places, path));
    // The pieces of a plan's path name the store too, alone or joined with what follows.
    const plans = named.filter((path) => isPlan(path, context));
    const found = named.find((path) => !plans.some((plan) => plan.startsWith(path) || path.startsWith(`${plan}/`))) ??
      deletedTrees(source, cwd, context.home).find((folder) => vitalContent(folder, context));
    if (found) return found;
  }
}

function literalsIn(source: string): string[] {
  return [...source.matchAll(LITERAL)].slice(0, MAX_LITERALS).map((match) => match[2] ?? "");
}

/** What the literals could name: each alone, and joined with the next few, as `join(home, ".tool", "notes")` does. */
function pathsIn(source: string, cwd: string | undefined, home: string | undefined): string[] {
  const literals = literalsIn(source).map((literal) => literal.replace(/^>+\s*/, ""));
  const joined = literals.flatMap((_, at) => [1, 2, 3, 4].map((length) => literals.slice(at, at + length).join("/")));
  const usesHome = home && HOME.test(source);
  return [...new Set(joined)].filter((text) => /^\S*[./]/.test(text)).flatMap((text) => {
    const underHome = usesHome ? [`${home}/${text.replace(/^[#$]?\{[^}]*\}|^\$\w+(?:\{\w+\})?/, "")}`] : [];
    return [...resolved(text, cwd, home), ...underHome.map((path) => destinationOf(path))];
  });
}

function deletedTrees(source: string, cwd: string | undefined, home: string | undefined): string[] {
  return [...source.matchAll(TREE_DELETE)].flatMap(([, argument = ""]) => {
    const [literal, ...more] = literalsIn(argument);
    if (literal === undefined || literal === "HOME") {
      return home && !more.length && /(?:home(?:dir)?\(\)|HOME\W{0,2})\s*(?:\)|$)/.test(argument) ? [home] : [];
    }
    const isWhole = !more.length && /^\s*(?:"…"\s*(?:\)|$)|[\w.]+\("…"\))/.test(argument.replace(LITERAL, '"…"'));
    return isWhole && literal ? resolved(literal, cwd, home) : [];
  });
}

function resolved(text: string, cwd: string | undefined, home: string | undefined): string[] {
  const path = home ? text.replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/|$)/, () => home) : text;
  return cwd || path.startsWith("/") ? [destinationOf(anchored(cwd ?? "/", path))] : [];
}
