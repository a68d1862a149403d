import { join } from "@std/path/posix";
import { runChecks } from "../../../lib/evidence/run.ts";
import { verifyChange } from "../../../lib/features/verify/verify.ts";
import type { WorkKind } from "../../../lib/model/findings.ts";
import { inScratch, makeRepository, writeFiles } from "../../support/scratch.ts";
import type { Edits } from "./cases/case.ts";

export function edited(files: Record<string, string>, edits: Edits = {}) {
  const result = { ...files };
  for (const [path, edit] of Object.entries(edits)) {
    if (edit === null) delete result[path];
    else if (typeof edit === "string") result[path] = edit;
    else if (result[path].includes(edit[0])) result[path] = result[path].replace(edit[0], () => edit[1]);
    else throw new Error(`${path} does not hold ${edit[0]}`);
  }
  return result;
}

/** A repository with `files` committed on `main`, which is judged by calling the source. */
export class Project {
  root: string;
  env: Map<string, string>;
  /** What the judge said while it ran. */
  output = "";

  constructor(readonly folder: string, public files: Record<string, string>) {
    this.root = join(folder, "project");
    this.env = new Map([["HOME", join(folder, "home")], ["PATH", Deno.env.get("PATH")!]]);
    makeRepository(this.root, files);
  }

  edit(edits: Edits) {
    this.files = edited(this.files, edits);
    for (const path of Object.keys(edits)) {
      if (path in this.files) writeFiles(this.root, { [path]: this.files[path] });
      else Deno.removeSync(join(this.root, path));
    }
  }

  verify(kind: WorkKind = "fix", base = "main") {
    const say = (text: string) => void (this.output += text);
    return verifyChange({
      cwd: this.root,
      env: this.env,
      base,
      kind,
      runner: (tree, commands) => runChecks(tree, commands, { timeoutMs: 300_000, onOutput: say }),
      progress: say,
    });
  }

  /** How often a check has run. */
  get runs() {
    return this.output.match(/^[✓✗] | (?:fails|passes) there /gm)?.length ?? 0;
  }
}

export function inProject(files: Record<string, string>, body: (project: Project) => unknown) {
  return inScratch((folder) => body(new Project(folder, files)));
}
