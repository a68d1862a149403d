import { requireRunners } from "../../support/runners.ts";
import { rust } from "./cases/rust.ts";
import { testCases } from "./cases/run.ts";

await requireRunners("cargo");
testCases(rust);
