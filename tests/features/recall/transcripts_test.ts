import { assertEquals } from "@std/assert";
import { join } from "@std/path/posix";
import { Buffer } from "node:buffer";
import { CAPTURED, placeCaptures, Transcript } from "../../support/history.ts";
import { writeFiles } from "../../support/scratch.ts";
import { inWorld, type World } from "../../support/world.ts";
import { recalled } from "./support.ts";

async function conversation(world: World, id: string): Promise<string[]> {
  const { json } = await world.belay(["recall", "show", id, "--around", "50", "--json"]);
  return json.passages?.map(({ role, text }: { role: string; text: string }) => `${role}: ${text}`) ?? [];
}

Deno.test("of the real captures, only what the user and the root agent said is kept", () =>
  inWorld({}, async (world) => {
    placeCaptures(world);
    assertEquals(await conversation(world, CAPTURED.claude), [
      "user: Fix the parser bug in the lexer",
      "assistant: I will write the parser.",
      "assistant: Parser written.",
      "assistant: Checks pass.",
      "user: Have it reviewed",
      "assistant: Review started.",
      "assistant: Review finished.",
      "user: Carry on",
      "assistant: Continuing now.",
    ]);
    assertEquals((await conversation(world, CAPTURED.claudeGoal))[0], "user: /goal all tests pass");
    assertEquals(await conversation(world, CAPTURED.codex), [
      "user: Add a notes file",
      "assistant: I added notes.txt.",
      "assistant: The review is clean.",
      "assistant: The goal is met.",
    ]);
    assertEquals(await conversation(world, CAPTURED.codexChild), []);
    assertEquals(await conversation(world, CAPTURED.gemini), [
      "user: Rename alpha to beta in notes.txt.",
      "assistant: I will read the notes first.",
      "assistant: Renamed alpha to beta.",
      "user: Thanks.",
      "assistant: You are welcome.",
    ]);
    const compressed = await conversation(world, CAPTURED.geminiCompressed);
    assertEquals(compressed.filter((line) => !/[0-9a-f]{32}/.test(line)), ["user: Go.", "assistant: End."]);
  }));

Deno.test("Belay's own words in a Gemini transcript are skipped, and the last form of a message counts", () =>
  inWorld({}, async (world) => {
    const chat = new Transcript(world, "gemini").say("<hook_context>[Belay] Phase: plan</hook_context>\n\nAdd a cart");
    chat.append(chat.line("assistant", "A draft", { id: "m" }) + chat.line("user", "Belay: run the checks."));
    await conversation(world, chat.id);
    chat.append(chat.line("assistant", "The answer", { id: "m" }));
    chat.append(chat.line("user", "Belay is noisy"));
    writeFiles(join(chat.path, "../.."), { "logs.json": JSON.stringify([{ message: "Belay: is it on?" }]) });
    chat.say("Belay: is it on?");
    assertEquals(await conversation(world, chat.id), [
      "user: Add a cart",
      "assistant: The answer",
      "user: Belay is noisy",
      "user: Belay: is it on?",
    ]);
  }));

Deno.test("torn lines and unknown records are passed over, and a half-written line is read once it is whole", () =>
  inWorld({}, async (world) => {
    const rollout = new Transcript(world, "codex").say("first");
    const late = rollout.line("assistant", "third");
    rollout.append('{"type":"event_msg","pay\nnull\n[1]\n{"type":"novel","payload":7}\n').say("second");
    rollout.append(late.slice(0, 40));
    assertEquals(await conversation(world, rollout.id), ["user: first", "user: second"]);
    rollout.append(late.slice(40).trimEnd());
    assertEquals(await conversation(world, rollout.id), ["user: first", "user: second", "assistant: third"]);
  }));

/** A zstd frame that holds `content` in one uncompressed block. */
function zstdFrame(content: Uint8Array) {
  const head = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x38, 0, 0, 0]);
  head.writeUIntLE(content.length << 3 | 1, 6, 3);
  return Buffer.concat([head, content]);
}

Deno.test("compressed, archived and older transcripts are read, and a damaged one hides no other", () =>
  inWorld({}, async (world) => {
    const { path } = new Transcript(world, "codex").say("walrus packed");
    Deno.writeFileSync(`${path}.zst`, zstdFrame(Deno.readFileSync(path)));
    Deno.removeSync(path);
    const legacy = [
      { type: "session_meta", payload: { id: "old", cwd: world.project } },
      { type: "event_msg", payload: { type: "user_message", message: "walrus archived" } },
    ];
    const document = { sessionId: "older", messages: [{ type: "user", content: "walrus document" }] };
    writeFiles(world.home, {
      ".codex/archived_sessions/rollout-2025-old.jsonl": legacy.map((record) => JSON.stringify(record)).join("\r\n"),
      ".codex/archived_sessions/rollout-2025-bad.jsonl.zst": "this is no zstd stream at all",
      ".gemini/tmp/p/chats/session-2025-older.json": JSON.stringify(document, null, 2),
      ".gemini/projects.json": JSON.stringify({ projects: { [world.project]: "p" } }),
    });
    assertEquals((await recalled(world, "walrus")).sort(), ["walrus archived", "walrus document", "walrus packed"]);
  }));

Deno.test("memory files are searched with their project, or everywhere if they have none", () =>
  inWorld({}, async (world) => {
    writeFiles(world.home, {
      [`.claude/projects/${world.project.replace(/[\W_]/g, "-")}/memory/MEMORY.md`]: "otter claude",
      ".claude/projects/-nowhere/memory/MEMORY.md": "otter elsewhere",
      ".codex/memories/extensions/ad_hoc/notes/a.md": "otter codex",
      ".gemini/GEMINI.md": "otter gemini",
    });
    assertEquals((await recalled(world, "otter")).sort(), ["otter claude", "otter codex", "otter gemini"]);
    assertEquals((await recalled(world, "otter", "--all")).length, 4);
  }));
