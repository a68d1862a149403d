/** Keeps a project installation out of `git status`, through the exclude file that is never committed. */
import { join } from "@std/path/posix";
import { isInside } from "../../lib/base/folders.ts";
import { findRepository } from "../../lib/base/repository.ts";
import { lineEnding } from "../../lib/harness/config/file.ts";
import type { Site } from "../../lib/harness/setup.ts";

export function excludeFile({ project }: Site): string | undefined {
  const repository = project ? findRepository(project) : undefined;
  return repository && join(repository.commonDir, "info/exclude");
}

/** `text` with a block that lists those of `paths` that are in the project. */
export function withExcludes(site: Site, text: string, paths: string[], label: string = site.harness): string {
  const patterns = paths.filter((path) => isInside(site.project!, path)).map((path) =>
    path.slice(site.project!.length)
  );
  const eol = lineEnding(text);
  const block = [`# belay: ${label}`, ...patterns, "# end belay", ""].join(eol);
  if (text.includes(block)) return text;
  const rest = withoutExcludes(site, text, label);
  return rest + (rest && !rest.endsWith("\n") ? eol : "") + block;
}

export function withoutExcludes(site: Site, text: string, label: string = site.harness): string {
  return text.replace(new RegExp(`^# belay: ${label}\\r?\\n[^]*?^# end belay\\r?\\n?`, "m"), "");
}
