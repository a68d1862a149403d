/** Takes the checkpoints that a tool call needs. */
import { join } from "@std/path/posix";
import * as z from "zod/mini";
import { BelayError, messageOf } from "../../base/errors.ts";
import { isInside } from "../../base/folders.ts";
import type { Checkpoint } from "../../checkpoint/catalogue.ts";
import { canCopy } from "../../checkpoint/copies.ts";
import { outsideTree } from "../../checkpoint/coverage.ts";
import { type PartialRequest, savePartial } from "../../checkpoint/partial.ts";
import { openTurn } from "../../checkpoint/turns.ts";
import type { Vault } from "../../checkpoint/vault.ts";
import type { HookContext } from "../../runtime/hook.ts";
import { notify, type Verdict } from "../../runtime/verdict.ts";
import { readState, type SessionState, writeState } from "../../session/state.ts";
import { PROJECT_STORE } from "../../state/store.ts";
import { headCommit } from "../../tree/changed.ts";
import { sparesIn } from "./spares.ts";
import { isLate, noticeOfSkipped, pruneIfDue, saveInBackground, sessionPart, takeOrDefer, takeWhole } from "./take.ts";
import { byRoot, homeOf, isWorthCopying, pathsInTree, treesTouched } from "./targets.ts";
import { treeFor, vaultOf } from "./trees.ts";
import { type ChangingCall, type OwnCommand, targetsOf } from "./triggers.ts";
import { endTurnIn, OPEN_TURNS } from "./turn_end.ts";
import {
  beforeChanging,
  onlyPartial,
  reasonFor,
  STILL_SAVING,
  TAKEN_IN_BACKGROUND,
  uncommittedAt,
  unsavedCall,
} from "./wording.ts";

/** The files that this turn has written, and whose earlier content is therefore saved. */
const EDITED_FILES: SessionState<string[]> = {
  name: "continuity.edited-files",
  lasts: "turn",
  schema: () => z.array(z.string()),
};

/** The time for a partial checkpoint. After that for a whole one, it fits a hook's deadline. */
const PARTIAL_MS = 2200;
const EDITS_REMEMBERED = 200;

/** The verdict that holds a call which may destroy files, should its checkpoint fail or be late. */
export const holds = new WeakMap<HookContext, Verdict>();

/** `endsTurn` keeps what the command takes back from counting as a change of this turn. */
export function saveForCommand(
  command: OwnCommand,
  endsTurn: boolean,
  context: HookContext,
): Promise<(Verdict | undefined)[]> {
  const why = reasonFor(command);
  const lateWhy = command.kind === "save" ? `${why} (${TAKEN_IN_BACKGROUND})` : TAKEN_IN_BACKGROUND;
  const roots = new Set(command.paths.flatMap((path) => treeFor(path, context.session, context.env) ?? []));
  return Promise.all([...roots].map(async (root) => {
    const vault = vaultOf(root, context.env, context.settings);
    const { id, notice } = await takeOrDefer(vault, { why }, lateWhy, context);
    if (endsTurn) await endTurnIn(vault, id, context);
    return notice;
  }));
}

export async function saveBeforeChange(call: ChangingCall, context: HookContext): Promise<(Verdict | undefined)[]> {
  const { session, env, settings } = context;
  const store = join(session.record.launchFolder, PROJECT_STORE);
  const isState = (path: string) => call.kind === "change" && isInside(store, path);
  const edited = session.get(EDITED_FILES) ?? [];
  const newlyWritten = call.written.filter((path) => !edited.includes(path));
  const files = [...new Set([...call.deleted, ...newlyWritten])].filter((path) => !isInside(store, path));
  const filesByRoot = byRoot(files.filter((path) => isWorthCopying(path, call, context)), context);
  const trees = treesTouched(call.paths.filter((path) => !isState(path)), context);

  const notices = await Promise.all([...new Set([...trees, ...filesByRoot.keys()])].map((root) => {
    return saveInTree(vaultOf(root, env, settings), call, filesByRoot.get(root) ?? [], context);
  }));
  if (newlyWritten.length > 0) await session.set(EDITED_FILES, [...edited, ...newlyWritten].slice(-EDITS_REMEMBERED));
  return notices;
}

async function saveInTree(
  vault: Vault,
  call: ChangingCall,
  files: string[],
  context: HookContext,
): Promise<Verdict | undefined> {
  const targets = pathsInTree(vault.root, targetsOf(call));
  const isProject = vault.root !== homeOf(context);
  const isAimedAtTree = targets.length > 0 || call.hasUnknownTargets;
  const destroys = isProject && call.kind === "destruction" && isAimedAtTree;
  const opensTurn = isProject && !context.session.get(OPEN_TURNS)?.includes(vault.root);
  if (destroys) holds.set(context, unsavedCall(context.belay));
  const copies = await outsideTree(vault, files.filter((file) => canCopy(file, vault.limits)));
  if (copies.length > 0) holds.set(context, unsavedCall(context.belay));

  if (opensTurn) return await saveTurnStart(vault, call, { targets, copies }, context);
  if (destroys) {
    const why = (lacking: string[]) => reasonFor(call, lacking);
    const request = { why, targets, copies, hasUnknownTargets: call.hasUnknownTargets };
    const { notice } = await takeWholeOrPartial(vault, call, request, context);
    return notice;
  }
  if (copies.length > 0) await saveCopies(vault, call, copies, context);
}

async function saveTurnStart(
  vault: Vault,
  call: ChangingCall,
  files: Pick<PartialRequest, "targets" | "copies">,
  context: HookContext,
): Promise<Verdict | undefined> {
  let label = "";
  const why = (lacking: string[]) => label = reasonFor(call, lacking);
  // The start of a turn must hold every uncommitted file, as any later call may change one.
  const request = { ...files, why, spares: sparesIn(vault), hasUnknownTargets: true };
  try {
    const [{ checkpoint, notice }, commit] = await Promise.all([
      takeWholeOrPartial(vault, call, request, context),
      headCommit(vault.root, vault.env),
      request.spares,
    ]);
    const { prompt } = sessionPart(vault, context);
    const turnWhy = label || (checkpoint.partial ? checkpoint.why : "before this prompt");
    await openTurn(vault, { session: context.session.id, prompt, why: turnWhy, commit }, checkpoint);
    return notice;
  } finally {
    // Only now, so that a call beside this one waits too. And after a failure too, so that it delays no other call.
    await noteOpenTurn(vault.root, context);
  }
}

function noteOpenTurn(root: string, { session }: HookContext): Promise<unknown> {
  return session.update((record) => {
    const roots = new Set([...readState(record, OPEN_TURNS) ?? [], root]);
    writeState(record, OPEN_TURNS, [...roots]);
  });
}

async function saveCopies(vault: Vault, call: ChangingCall, copies: string[], context: HookContext): Promise<void> {
  const { session, prompt } = sessionPart(vault, context);
  const why = beforeChanging(call.command);
  const request = { why, session, prompt, copies, onlyCopies: true, hasUnknownTargets: false, timeMs: PARTIAL_MS };
  await savePartial(vault, request);
  pruneIfDue(vault);
}

async function takeWholeOrPartial(
  vault: Vault,
  call: ChangingCall,
  request: PartialRequest,
  context: HookContext,
): Promise<{ checkpoint: Checkpoint; notice?: Verdict }> {
  // A command that is only not known to be harmless, such as a test run, is no reason to speak.
  const mention = (notice: Verdict | undefined) =>
    call.kind === "destruction" || targetsOf(call).length > 0 ? notice : undefined;
  let failure: unknown;
  try {
    const checkpoint = await takeWhole(vault, request, context);
    return { checkpoint, notice: mention(noticeOfSkipped(checkpoint, context)) };
  } catch (error) {
    failure = error;
  }
  if (isLate(failure)) saveInBackground(vault, TAKEN_IN_BACKGROUND, context);
  const namesItsTargets = !call.hasUnknownTargets && targetsOf(call).length > 0;
  const why = namesItsTargets ? request.why : uncommittedAt(call.command);
  try {
    const checkpoint = await savePartial(vault, {
      ...request,
      ...sessionPart(vault, context),
      why,
      timeMs: PARTIAL_MS,
    });
    if (isLate(failure)) return { checkpoint, notice: mention(noticeOfSkipped(checkpoint, context)) };
    return { checkpoint, notice: mention(notify(onlyPartial(messageOf(failure)), { once: "checkpoint-partial" })) };
  } catch (error) {
    if (!isLate(failure)) throw failure;
    throw isLate(error) ? new BelayError(STILL_SAVING) : error;
  }
}
