import { normalize } from "@std/path/posix";
import * as z from "zod/mini";
import { isTable, salvage, type SettingFault } from "./salvage.ts";
import { defineCustomSection, defineSection, optionalKeys, positiveInteger } from "./section.ts";

const commandSchema = () => z.string("expected a command").check(z.trim(), z.minLength(1, "expected a command"));

/** A path that is the same in any copy of the tree. */
const innerPathSchema = () =>
  z.string().check(
    z.trim(),
    z.minLength(1, "expected a path"),
    z.refine((path) => !/^(?:[/~]|\.\.(?:\/|$))/.test(normalize(path)), "expected a relative path inside the project"),
  );

/** One that leaves the project would match nothing, and the check's pass would stand for ever. */
const innerPatternSchema = () =>
  z.string().check(
    z.refine((pattern) => !/^(?:\s*$|~\/|\.\.(?:\/|$))/.test(pattern), "expected a pattern inside the project"),
  );

const checkTableSchema = () =>
  z.strictObject({
    run: commandSchema(),
    cwd: z.optional(innerPathSchema()),
    paths: z.optional(z.array(innerPatternSchema()).check(z.minLength(1, "expected at least one pattern"))),
    report: z.optional(z.string().check(z.trim(), z.minLength(1, "expected a path"))),
  });

/** A command alone is short for `{ run = … }`. */
function asTables(value: unknown): unknown {
  if (!isTable(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, run]) => [name, isTable(run) ? run : { run }]));
}

/** Check names and their commands. The user's serve only a project that declares none. */
export const checks = defineCustomSection({
  schema: () => z.record(z.string(), z.union([commandSchema(), checkTableSchema()])),
  read(value) {
    const { kept, faults } = salvage(z.record(z.string(), checkTableSchema()), asTables(value));
    const faultByCheck = new Map<string, SettingFault>();
    for (const fault of faults) {
      const [name = ""] = fault.path;
      const isShort = isTable(value) && !isTable(value[name]);
      if (!faultByCheck.has(name)) faultByCheck.set(name, isShort ? { ...fault, path: [name] } : fault);
      // Without its folder or report it would be another check, which a session would then pin.
      delete kept?.[name];
    }
    return { kept, faults: [...faultByCheck.values()] };
  },
  resolve(user, project) {
    const declared = Object.entries(project ?? user ?? {});
    return Object.fromEntries(declared.map(([name, { run, ...rest }]) => [name, { command: run, ...rest }]));
  },
});

const workflowSchema = () =>
  optionalKeys({
    audit: z.boolean(),
    review: z.enum(["findings", "always"]),
    max_holds: positiveInteger(),
    ask_for_checks: z.boolean(),
    slow_check_seconds: positiveInteger(),
    visual_gate: z.boolean(),
    check_timeout_seconds: positiveInteger(),
    compare_timeout_seconds: positiveInteger(),
  });

export const workflow = defineSection({
  schema: workflowSchema,
  resolve: (user, project) => ({
    audit: true,
    review: "findings",
    max_holds: 50,
    ask_for_checks: true,
    slow_check_seconds: 60,
    visual_gate: false,
    check_timeout_seconds: 1800,
    compare_timeout_seconds: 1800,
    ...user,
    ...project,
  }),
});

export const goals = defineSection({
  schema: () => optionalKeys({ token_budget: positiveInteger() }),
  resolve: (user, project) => ({ ...user, ...project }),
});
