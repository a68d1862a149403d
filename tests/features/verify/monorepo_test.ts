import { monorepo } from "./cases/monorepo.ts";
import { testCases } from "./cases/run.ts";

testCases(monorepo);
