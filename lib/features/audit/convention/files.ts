/** Files that the convention has no place for. */
import type { Fault } from "../finding.ts";
import { type Folder, within } from "../folder.ts";
import { at, type AuditedRegistration } from "../registrations.ts";
import { JAVASCRIPT } from "../syntax/languages.ts";
import type { Layout } from "./layout.ts";

const WHOLE_FILE = { line: 1, harnesses: [], severity: "warning", spansFiles: true } satisfies Partial<Fault>;

export function* checkVariants(folder: Folder, { home, hooks }: Layout): Generator<Fault> {
  for (const axis of folder.list(within(home, "variants"))) {
    const variants = within(home, "variants", axis, "hooks");
    for (const name of folder.list(variants).filter((name) => JAVASCRIPT.test(name))) {
      const baseHook = within(hooks, name);
      if (folder.kindOf(baseHook)) continue;
      yield {
        ...WHOLE_FILE,
        rule: "orphan-variant",
        file: within(variants, name),
        message: `This variant overlays ${baseHook}, which does not exist, so everywhere else has no such hook.`,
        fix: "Add the base hook, or remove the variant.",
      };
    }
  }
}

export function* checkLeftovers(
  folder: Folder,
  layout: Layout,
  registrations: AuditedRegistration[],
): Generator<Fault> {
  const wrappers = within(layout.home, "wrappers");
  for (const name of folder.list(wrappers).filter((name) => name.endsWith(".sh.template"))) {
    yield {
      ...WHOLE_FILE,
      rule: "wrapper-template",
      file: within(wrappers, name),
      message: "No harness runs a wrapper template, so what it seems to enforce is not enforced.",
      fix: "Remove it, and register the hook with the harness.",
    };
  }

  const obsolete = {
    ...WHOLE_FILE,
    rule: "obsolete-location",
    message: `This project keeps its hooks in ${layout.hooks}/; scripts/hooks/ is obsolete and drifts from them.`,
    fix: `Move the scripts to ${layout.hooks}/, and register them there.`,
  } as const;
  const old = [layout.base, layout.home].map((parent) => within(parent, "scripts/hooks"));
  for (const path of old) {
    for (const name of folder.list(path).filter((name) => JAVASCRIPT.test(name))) {
      yield { ...obsolete, file: within(path, name) };
    }
  }
  for (const registration of registrations) {
    const isOld = registration.scripts.some(({ file }) => old.some((path) => file?.startsWith(`${path}/`)));
    if (isOld) yield { ...obsolete, ...at(registration, "command") };
  }
}
