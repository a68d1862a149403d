import { requireRunners } from "../../support/runners.ts";
import { javascript } from "./cases/javascript.ts";
import { testCases } from "./cases/run.ts";

await requireRunners("jest");
testCases(javascript);
