/** Parity between the hooks that reject and an MCP guard's `policies.json`, which runs them for tools that hooks miss. */
import { basename } from "@std/path/posix";
import * as z from "zod/mini";
import { oneLine, quoted } from "../../../base/text.ts";
import { parseConfig } from "../../../harness/config_text.ts";
import { CONVENTION } from "../../../harness/convention.ts";
import type { Fault } from "../finding.ts";
import { type Folder, within } from "../folder.ts";
import { type HookScript, inCode } from "../hooks.ts";
import { covers } from "../registration/guards.ts";
import { rejectionsOf } from "../script/rejections.ts";
import { moduleOf } from "../syntax/module.ts";
import type { Layout } from "./layout.ts";

export interface Policies {
  file: string;
  /** `hook` is the path of the script that the entry names. */
  entries: { tool: string; hook: string; line: number }[];
  /** The project marks the hooks that the guard is to run before edits, and leaves the others out on purpose. */
  editsAreOptIn?: boolean;
  /** Why the file cannot be used. */
  flaw?: { line: number; reason: string };
}

const SHAPE = '{"policies": {"<tool>": [{"source_file": "<hook>.js", "cc_matchers": […]}]}}';
const EDIT_MARKER = /^[ *]*@coc-\w+-edit-gate\b/m;

function policiesSchema() {
  const policy = z.object({ source_file: z.string() });
  return z.object({ policies: z.record(z.string(), z.array(policy)) });
}

export function readPolicies(folder: Folder, { policies: file, hooks, base }: Layout): Policies | undefined {
  const source = file && folder.read(file);
  if (!file || source === undefined) return undefined;
  const text = parseConfig(source, "json");
  const result = policiesSchema().safeParse(text.value);
  if (!result.success) {
    const path = result.error.issues[0]?.path.filter((key) => typeof key !== "symbol") ?? [];
    const line = text.lineOf(path);
    const reason = oneLine(`${path.join(".") || "its content"} is missing or of the wrong type`);
    return { file, entries: [], flaw: text.syntaxError ?? { line, reason } };
  }
  // An entry names its script either from the project's folder or from the hooks folder.
  const hookNamed = (name: string) => {
    const fromProject = folder.normalise(base, name);
    return fromProject.startsWith(`${hooks}/`) ? fromProject : within(hooks, name);
  };
  const entries = Object.entries(result.data.policies).flatMap(([tool, list]) =>
    list.map(({ source_file: name }, index) => ({
      tool,
      hook: hookNamed(name),
      line: text.lineOf(["policies", tool, index, "source_file"]),
    }))
  );
  const editsAreOptIn = entries.some(({ hook }) => EDIT_MARKER.test(folder.read(hook) ?? ""));
  return { file, entries, editsAreOptIn };
}

export function* checkEntries({ file, entries, flaw }: Policies, folder: Folder): Generator<Fault> {
  const shared = { file, harnesses: [CONVENTION.wrapped.name], severity: "error" } satisfies Partial<Fault>;
  if (flaw) {
    const message = `The MCP guard cannot use this file: ${flaw.reason}.`;
    yield { ...shared, rule: "policy-invalid", line: flaw.line, message, fix: `Write it as ${SHAPE}.` };
  }
  for (const { hook, line } of entries.filter(({ hook }) => !folder.kindOf(hook))) {
    const message = `This entry names ${quoted(hook)}, which does not exist, so the MCP guard has nothing to run.`;
    yield { ...shared, rule: "policy-stale", line, message, fix: "Remove the entry, or restore the hook." };
  }
}

/** The MCP guard stands before shell commands and edits, and before nothing else. */
function guardsWrappedTool({ registrations, module }: HookScript, { editsAreOptIn }: Policies): boolean {
  const beforeTools = registrations.filter(({ facts }) => facts.hook === "pre-tool-use");
  if (beforeTools.some((registration) => covers(registration, "shell"))) return true;
  const wantsEdits = !editsAreOptIn || EDIT_MARKER.test(module.source);
  return wantsEdits && beforeTools.some((registration) => covers(registration, "edit"));
}

export function* checkListing(hook: HookScript, policies: Policies): Generator<Fault> {
  if (!guardsWrappedTool(hook, policies)) return;
  const { file, entries, flaw } = policies;
  const { known, unknown } = rejectionsOf(hook);
  const harnesses = [CONVENTION.wrapped.name];
  if (known.length && !flaw && !entries.some((entry) => entry.hook === hook.file)) {
    const own = known.find((node) => moduleOf(node) === hook.module) ?? hook.module.program;
    yield {
      ...inCode(hook, own),
      harnesses,
      rule: "policy-missing",
      severity: "error",
      message: `This hook rejects, but ${file} does not list it, so the MCP guard lets the same calls through.`,
      fix: `Add {"source_file": ${quoted(basename(hook.file))}, "cc_matchers": […]} under each tool that it guards.`,
    };
  }
  for (const node of unknown) {
    yield {
      ...inCode(hook, node),
      harnesses,
      rule: "unknown-rejection",
      severity: "warning",
      message:
        "This rejects in a shape that the MCP guard does not know, so parity with its policies cannot be checked.",
      fix:
        'Exit with 2, return an exitCode of 2 that reaches process.exit, return isError: true, or emit severity "block".',
    };
  }
}
