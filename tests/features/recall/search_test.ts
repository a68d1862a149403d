import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path/posix";
import { RARE_WORDS, writeHistory } from "../../../matrix/bench/transcripts.ts";
import { Transcript } from "../../support/history.ts";
import { git } from "../../support/scratch.ts";
import { inWorld } from "../../support/world.ts";
import { indexFiles, indexText, recalled, whileUnwritable } from "./support.ts";

Deno.test("the words in a row rank first, then all the words, then some", () =>
  inWorld({}, async (world) => {
    const said = ["only a retry here", "the backoff doubles on each retry", "we chose retry backoff", "unrelated"];
    new Transcript(world, "claude").say(...said);
    assertEquals(await recalled(world, "what", "about", "retry", "backoff"), [said[2], said[1], said[0]]);
    assertEquals(await recalled(world, "retry backoff", "--limit", "1"), [said[2]]);
  }));

Deno.test("words match in any script, case and form, but not inside other words", () =>
  inWorld({}, async (world) => {
    const said = {
      "缓存": "我们决定把缓存放在内存里",
      "データベース移行": "昨日データベースの移行を終えました",
      "배포": "어제 배포를 끝냈습니다",
      "ภาษา": "ฉันชอบภาษาไทย",
      "МИГРАЦИ": "Мы обсудили миграцию",
      "cafe": "Das Café ist offen",
      "migrations": "Migrating the schema",
      "postgres": "We use PostgreSQL",
      "max_age": "set MAX_AGE=3",
      "v2.1": "since v2.1, not v2.10",
    };
    new Transcript(world, "codex").say(...Object.values(said), "homepage v2.10");
    await Promise.all(
      Object.entries(said).map(async ([word, text]) => assertEquals(await recalled(world, word), [text])),
    );
    assertEquals(await recalled(world, "page"), []);
  }));

Deno.test("a search covers the repository with its subfolders and worktrees, and --all the rest", () =>
  inWorld({ "src/a": "" }, async (world) => {
    const tree = join(world.home, "tree");
    git(world.project, "worktree", "add", "-q", tree);
    const folders = { sub: join(world.project, "src"), tree, other: `${world.project}-other` };
    for (const [name, folder] of Object.entries(folders)) {
      new Transcript(world, "claude", { folder }).say(`heron ${name}`);
    }
    assertEquals((await recalled(world, "heron")).sort(), ["heron sub", "heron tree"]);
    assertStringIncludes((await world.belay(["recall", "heron", "--all"])).stdout, folders.other);
  }));

Deno.test("the printed command reads around a hit, even deep in a long session", () =>
  inWorld({}, async (world) => {
    const filler = Array.from({ length: 300 }, (_, index) => `filler ${index} ${"lorem ipsum ".repeat(200)}`);
    const session = new Transcript(world, "gemini").say(...filler);
    await recalled(world, "filler");
    session.say("Which queue?", `${"é ".repeat(900)}Use the ibis queue.`, "Agreed.");
    const { stdout } = await world.belay(["recall", "ibis"]);
    assertMatch(stdout, /:302 {2}2026-03-04 {2}Gemini CLI {2}assistant\n {2}….*Use the ibis queue\.\n/);
    const shown = await world.belay(/hit: belay (.*)/.exec(stdout)![1]!.split(" "));
    assertMatch(shown.stdout, /filler 298 [^]*\[301\] .* user\n {2}Which queue\?[^]*\[303\] .* user\n {2}Agreed\.\n$/);
  }));

Deno.test("the index follows appended, rewritten and deleted transcripts, and reads no other again", () =>
  inWorld({}, async (world) => {
    const [grown, rewritten, deleted] = ["one", "two", "three", "four"]
      .map((word) => new Transcript(world, "claude").say(`tapir ${word}`));
    await recalled(world, "tapir");
    grown!.say("tapir more");
    Deno.writeTextFileSync(rewritten!.path, Deno.readTextFileSync(rewritten!.path).replace("two", "anew"));
    Deno.removeSync(deleted!.path);
    assertEquals((await world.belay(["recall", "index", "--json"])).json.read, 2);
    assertEquals((await recalled(world, "tapir")).sort(), ["tapir anew", "tapir four", "tapir more", "tapir one"]);
    assert(!/tapir t(wo|hree)/.test(indexText(world)));
    assertEquals((await world.belay(["recall", "index", "--rebuild", "--json"])).json.read, 3);
  }));

Deno.test("results are current where the index cannot be written, or was never built", () =>
  inWorld({}, async (world) => {
    const [grown, deleted] = ["one", "two"].map((word) => new Transcript(world, "codex").say(`lemur ${word}`));
    await whileUnwritable(world, async () => assertEquals((await recalled(world, "lemur")).length, 2));
    await recalled(world, "lemur");
    grown!.say("lemur more");
    Deno.removeSync(deleted!.path);
    new Transcript(world, "claude").say("lemur new");
    await whileUnwritable(world, async () => {
      assertEquals((await recalled(world, "lemur")).sort(), ["lemur more", "lemur new", "lemur one"]);
      assertEquals((await world.belay(["recall", "show", grown!.id, "--json"])).json.passages.length, 2);
    });
    assert(!indexText(world).includes("lemur new"));
  }));

Deno.test("a damaged index mends itself", () =>
  inWorld({}, async (world) => {
    for (const word of ["one", "two", "three"]) new Transcript(world, "codex").say(`bison ${word}`);
    await recalled(world, "bison");
    for (const damaged of [/parts\//, /./]) {
      for (const path of indexFiles(world)) if (damaged.test(path)) Deno.writeTextFileSync(path, "{garbage");
      assertEquals((await recalled(world, "bison")).length, 3);
    }
  }));

Deno.test("a first search of many sessions shows progress apart from its results", () =>
  inWorld({}, async (world) => {
    writeHistory({ home: world.home, folders: [world.project], sessions: 30, bytes: 1e6 });
    const { stdout, stderr } = await world.belay(["recall", ...RARE_WORDS]);
    assertMatch(stderr, /^Indexing: 0\/30 files[^]*30\/30 files/);
    assertMatch(stdout, /^00000000-\S+:1 /);
    assertEquals((await world.belay(["recall", ...RARE_WORDS])).stderr, "");
  }));

Deno.test("a wrong call exits with 2, and an unknown id with 1", () =>
  inWorld({}, async (world) => {
    const calls = [[], ["?!"], ["x", "--limit", "many"], ["forget"], ["forget", "nope"], ["show", "nope"]];
    const results = await Promise.all(calls.map((args) => world.belay(["recall", ...args])));
    assertEquals(results.map(({ code }) => code), [2, 2, 2, 2, 1, 1]);
  }));

Deno.test("a search with no hits here names the folders that have some, if the caller may see them", () =>
  inWorld({}, async (world) => {
    new Transcript(world, "claude", { folder: "/srv/shop" }).say("The walrus is late");
    assertStringIncludes((await world.belay(["recall", "walrus"])).stdout, "hits elsewhere:\n  /srv/shop\nAdd --all");
    assertStringIncludes((await world.belay(["recall", "heron"])).stdout, "Nothing matches, in any folder.");
    assertEquals((await world.agent("codex").belay(["recall", "walrus", "--json"])).json.elsewhere, []);
  }));

Deno.test("`recall index` names the files that gave nothing, but not those that it was told to forget", () =>
  inWorld({}, async (world) => {
    const unknown = new Transcript(world, "claude").append('{"type":"new-format","words":"hello"}\n');
    await world.belay(["recall", "forget", new Transcript(world, "codex").say("private").id]);
    new Transcript(world, "gemini").say("Add a cart");
    assertStringIncludes(
      (await world.belay(["recall", "index"])).stdout,
      `nothing to index in 1 file:\n  ${unknown.path}`,
    );
  }));
