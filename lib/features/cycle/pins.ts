import type { Handler } from "../../runtime/hook.ts";

/** Also on later hooks, for a session whose start hook never ran. */
export const pinChecks: Handler = {
  id: "pin-checks",
  async run(_event, { session, settings }) {
    if (session.record.pins || session.failure) return;
    // Detection is heavy, and a session needs it once.
    const { storePins } = await import("../../evidence/resolve.ts");
    await storePins(session, settings);
  },
};
