/** Kept equal to `version` in `deno.json` by a test; importing that file would bundle all of it into every hook. */
export const VERSION = "0.1.0";
