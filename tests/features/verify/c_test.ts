import { c } from "./cases/c.ts";
import { testCases } from "./cases/run.ts";

testCases(c);
