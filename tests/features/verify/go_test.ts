import { requireRunners } from "../../support/runners.ts";
import { go } from "./cases/go.ts";
import { testCases } from "./cases/run.ts";

await requireRunners("go");
testCases(go);
