import { basename } from "@std/path/posix";
import type { Env } from "../base/env.ts";
import type { Effects } from "./effects.ts";

/** A run of Belay's CLI. */
export interface BelayCall {
  /** Its arguments before `--`, without flags and the session's id. An unknown one is "". */
  words: string[];
  asksForHelp: boolean;
}

export function belayCalls({ runs }: Effects, env: Env): BelayCall[] {
  const names = ["belay", basename(env.get("BELAY_BIN") ?? "belay")];
  return runs.filter(({ program }) => names.includes(program)).map(({ args }) => {
    const own = (args.includes("--") ? args.slice(0, args.indexOf("--")) : args).map((arg) => arg ?? "");
    return {
      words: own.filter((arg, index) => !/^-./.test(arg) && own[index - 1] !== "--session"),
      asksForHelp: own.includes("--help") || own.includes("-h"),
    };
  });
}
