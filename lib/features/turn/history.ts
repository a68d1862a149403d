import type { HistoryDetail } from "../../model/history.ts";
import { addHistory } from "../../model/work.ts";
import type { Session } from "../../session/session.ts";
import { StateError } from "../../state/store.ts";

export async function keepForReport(session: Session, text: string, detail: HistoryDetail): Promise<void> {
  try {
    await session.updateWork((work) => addHistory(work, "belay", text, detail));
  } catch (error) {
    // A turn is checked even where the project cannot be written to.
    if (!(error instanceof StateError)) throw error;
  }
}
