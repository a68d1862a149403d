/** What git commands mean. Loaded as one piece, and only for a call that runs git. */
export { gitCalls } from "./call.ts";
export { withGitChanges } from "./changes.ts";
export { findLoss } from "./loss.ts";
export { findRewrite } from "./rewrite.ts";
