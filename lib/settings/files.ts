import * as z from "zod/mini";
import { defineSection, tableOf } from "./section.ts";

export const FILE_ROLES = ["source", "test", "configuration", "prose"] as const;
export type FileRole = (typeof FILE_ROLES)[number];

const patternsSchema = () => z.array(z.string().check(z.minLength(1, "expected a path or a glob")));

/** The files that have another role than their names suggest, as patterns in the style of `.gitignore`. */
export const files = defineSection({
  schema: () => tableOf(FILE_ROLES, patternsSchema()),
  resolve: (user, project): Partial<Record<FileRole, string[]>> => ({ ...user, ...project }),
});
