import type { Rule } from "../../rule.ts";
import { unreadCommand } from "./unread_command.ts";

/** Commands that Belay cannot read. */
export const syntaxPack: Rule[] = [
  unreadCommand,
];
