import { resolve } from "@std/path/posix";
import { audit } from "../features/audit/audit.ts";
import { toSarif } from "../features/audit/sarif.ts";
import { countsOf, renderText } from "../features/audit/text.ts";
import { folderFrom } from "../base/env.ts";
import { UsageError } from "../base/errors.ts";
import { realPath } from "../base/folders.ts";
import { quoted } from "../base/text.ts";
import type { Command } from "./command.ts";

const FORMATS = ["text", "json", "sarif"];

export const command: Command = {
  summary: "Lint the hooks of any project, plugin or home",
  access: "reads",
  usage: "[folder]",
  details: "Reads the harnesses' configs, plugin manifests and the scripts that they name, and executes nothing.\n" +
    "Exits with 1 if it finds an error.",
  args: [0, 1],
  flags: {
    format: { value: FORMATS.join("|"), help: "The form of the report; text by default" },
    sarif: { help: "Short for --format sarif" },
  },
  run(context) {
    const format = context.option("format") ?? (context.flag("sarif") ? "sarif" : "text");
    if (!FORMATS.includes(format)) throw new UsageError(`--format takes ${FORMATS.join(", ")}, not ${quoted(format)}.`);
    if (context.flag("sarif") && format !== "sarif") throw new UsageError(`--sarif contradicts --format ${format}.`);

    const home = folderFrom(context.env, "HOME");
    const report = audit(resolve(context.cwd, context.args[0] ?? "."), home && realPath(home));
    const counts = countsOf(report.findings);
    const ok = counts.error === 0;
    const json = format === "sarif" ? toSarif(report) : { ok, counts, ...report };
    return { ok, json, text: format === "text" ? renderText(report, context.paint) : JSON.stringify(json, null, 2) };
  },
};
