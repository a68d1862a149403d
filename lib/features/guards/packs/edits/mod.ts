import type { Rule } from "../../rule.ts";
import { editLint } from "./edit_lint.ts";
import { mainCheckoutEdit } from "./main_checkout_edit.ts";
import { planningEdit } from "./planning_edit.ts";

/** Where and when source files are edited, and what an edit adds. */
export const editsPack: Rule[] = [
  mainCheckoutEdit,
  planningEdit,
  editLint,
];
