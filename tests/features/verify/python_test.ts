import { requireRunners } from "../../support/runners.ts";
import { python } from "./cases/python.ts";
import { testCases } from "./cases/run.ts";

await requireRunners("pytest");
// With this set, pytest compiles all of itself at every start.
Deno.env.delete("PYTHONDONTWRITEBYTECODE");
testCases(python);
