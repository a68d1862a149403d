import type { Handler } from "../../../runtime/hook.ts";

/** Keeps on the harness's feature flags that the user's settings declare. */
export const healDeclaredFeatures: Handler<"session-start"> = {
  id: "declared-features",
  async run(_event, context) {
    if (context.settings.codex.features.length) return await (await import("./report.ts")).healAndReport(context);
  },
};
