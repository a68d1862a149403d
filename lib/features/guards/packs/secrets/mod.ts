import type { Rule } from "../../rule.ts";
import { secretRead } from "./secret_read.ts";
import { secretShare } from "./secret_share.ts";

/** Letting a key or a password out of the place where it is kept. */
export const secretsPack: Rule[] = [
  secretShare,
  secretRead,
];
