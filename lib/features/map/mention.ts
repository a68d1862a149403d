import { folderFrom } from "../../base/env.ts";
import { isInside } from "../../base/folders.ts";
import type { Handler } from "../../runtime/hook.ts";
import { inform } from "../../runtime/verdict.ts";
import { sourceFiles } from "./files.ts";
import { languageOf } from "./languages.ts";
import { mapMention } from "./wording.ts";

/** A smaller repository is quicker to read than to map. */
const ENOUGH_FILES = 40;
/** Keeps session start quick in a huge tree that holds little source. */
const MAX_FOLDERS = 500;

export const mentionMap: Handler<"session-start"> = {
  id: "mention-map",
  feature: "map",
  run(_event, context) {
    const root = context.session.root();
    if (isInside(root, folderFrom(context.env, "HOME") ?? "/")) return;
    let read = 0;
    let unread = 0;
    for (const { path, isOwn } of sourceFiles(root, context.env, MAX_FOLDERS)) {
      if (isOwn === false) continue;
      if (languageOf(path)) read++;
      else unread++;
      // A map of the lesser part of a repository would mislead.
      if (read >= ENOUGH_FILES && read >= unread) return inform(mapMention(context.belay), { once: "map" });
    }
  },
};
