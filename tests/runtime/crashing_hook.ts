/** A hook whose handlers cannot be loaded. */
import { serve } from "../../lib/runtime/run.ts";

await serve("pre-tool-use", { load: () => Promise.reject(new Error("boom")), isBelay: true });
