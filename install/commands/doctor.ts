import { projectRoot } from "../../lib/base/repository.ts";
import { lines, plural } from "../../lib/base/text.ts";
import type { Command, CommandContext } from "../../lib/cli/command.ts";
import { HARNESS_NAMES, HARNESS_TITLES } from "../../lib/harness/names.ts";
import { agrees, CONSENT_FLAGS } from "../installing/consent.ts";
import { examine, sitesHere } from "../doctor/examine.ts";
import { repair } from "../doctor/repair.ts";
import type { DoctorContext, Row } from "../doctor/row.ts";
import { namedHarnesses } from "../sites/sites.ts";

const COLOURS = { pass: "green", warn: "yellow", fail: "red" } as const;
const NOT_OURS_TO_MEND = ["seen running", "borrowed"];
const CHECK_WIDTH = "seen running".length;

export const command: Command = {
  summary: "Check that the hooks are registered and trusted, and have really run",
  details: "It exits with 1 if any row fails, and changes nothing without --fix.",
  flags: {
    harness: { value: "names", help: `Only these: any of ${HARNESS_NAMES.join(",")}` },
    fix: { help: "Put back Belay's own entries, files and executables and look again" },
    trust: { help: `With --fix: ${CONSENT_FLAGS.trust.help.replace(/^R/, "r")}` },
  },

  async run(context) {
    const { cwd, env, belay } = context;
    const here: DoctorContext = { cwd, root: projectRoot(cwd, env), env, hint: (words) => `${belay} ${words}` };
    const named = namedHarnesses(context.option("harness"));
    const found = await examine(here, named);
    const problems = found.filter(({ status, check }) => status !== "pass" && !NOT_OURS_TO_MEND.includes(check));
    const sites = sitesHere(here, problems.flatMap(({ harness }) => harness ?? []));
    const fixed = context.flag("fix") ? await repair(sites, here, () => agrees(context, "trust")) : [];
    const rows = fixed.length ? await examine(here, named) : found;
    const count = (wanted: Row["status"]) => rows.filter(({ status }) => status === wanted).length;
    const ok = count("fail") === 0;
    const summary = `${count("pass")} passed, ${plural(count("warn"), "warning")}, ${plural(count("fail"), "failure")}`;
    return { ok, text: lines(...fixed, ...render(rows, context), summary), json: { ok, rows, fixed } };
  },
};

function render(rows: Row[], { paint }: CommandContext): string[] {
  return rows.map(({ harness, check, status, evidence, remedy }, index) =>
    lines(
      (index === 0 || rows[index - 1]?.harness !== harness) &&
        paint("bold", harness ? HARNESS_TITLES[harness] : "Belay"),
      `  ${paint(COLOURS[status], status)}  ${check.padEnd(CHECK_WIDTH)}  ${evidence}`,
      remedy && `${" ".repeat(CHECK_WIDTH + 10)}${remedy}`,
    )
  );
}
