import { testCases } from "./cases/run.ts";
import { shell } from "./cases/shell.ts";

testCases(shell);
