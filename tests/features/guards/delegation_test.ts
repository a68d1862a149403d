import { assertEquals } from "@std/assert";
import { stage } from "../../../lib/features/guards/playground.ts";
import type { Phase } from "../../../lib/model/cycle.ts";
import { writeFiles } from "../../support/scratch.ts";
import { assertJudges, each, inPlayground } from "./support.ts";

const CHECKS = { "belay.toml": '[checks]\ntest = "git reset --hard"\nlint = "true"' };

function judgesIn(phase: Phase, samples: { flagged: string[]; clean: string[] }) {
  return inPlayground(async (playground) => {
    writeFiles(playground.project, CHECKS);
    const { session } = await stage(playground, { given: "planning" });
    await session?.updateWork(({ cycle }) => void (cycle!.phase = phase));
    assertEquals(session?.work().cycle?.phase, phase);
    await assertJudges(playground, "git-discard", samples, { session });
  });
}

Deno.test("in check, every command that runs the checks is judged by them", () =>
  judgesIn("check", {
    flagged: each`
      belay check
      belay check --background
      belay next
      belay plan --next
      belay orchestrate D
      belay goal check
      belay goal done
      belay evidence record
      belay evidence record test`,
    clean: ["belay plan", "belay orchestrate build", "belay evidence record lint", "belay check --help"],
  }));

Deno.test("in build, only a move to done reaches the checks", () =>
  judgesIn("build", { flagged: ["belay orchestrate done"], clean: ["belay next", "belay plan --next"] }));
