/** The files that people write, as their editors save them. */
import { assertEquals, assertMatch } from "@std/assert";
import { removeIfPresent } from "../../lib/base/files.ts";
import { CHECK, must, PLAN, UNAUDITED } from "../support/cycle.ts";
import { inWorld } from "../support/world.ts";

const bytes = (text: string) => new TextEncoder().encode(text);
const utf16 = (text: string) => new Uint8Array(Uint16Array.from(`\ufeff${text}`, (unit) => unit.charCodeAt(0)).buffer);

const SAVINGS: Record<string, (text: string) => string> = {
  "a byte-order mark": (text) => `\ufeff${text}`,
  "CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "tabs": (text) => text.replace(/ = |^ +|(?<=^(?:-|##)) /gm, (found) => found.replaceAll(" ", "\t")),
  "trailing spaces and no last line break": (text) => text.trimEnd().replaceAll("\n", "  \n"),
};

const savingsOf = (text: string) => Object.entries(SAVINGS).map(([way, save]) => [way, save(text)] as const);

Deno.test("belay.toml gives the same checks however it is saved, or a message naming the cause", () =>
  inWorld({ "app.txt": "fixed\n" }, async (world) => {
    const check = (content: Uint8Array, ...flags: string[]) => {
      Deno.writeFileSync(`${world.project}/belay.toml`, content);
      return world.belay(["check", ...flags]);
    };
    for (const [way, text] of savingsOf(UNAUDITED["belay.toml"])) {
      const { code, stdout } = await check(bytes(text), "--json");
      assertEquals([code, stdout.includes(CHECK)], [0, true], way);
    }
    const mistakes: [Uint8Array, RegExp][] = [
      [utf16(UNAUDITED["belay.toml"]), /belay\.toml, line 1/],
      [bytes('[Checks]\ntest = "true"\n'), /belay\.toml.*Checks/],
      [bytes("[checks]\ntest = “true”\n"), /belay\.toml, line 2/],
    ];
    for (const [content, cause] of mistakes) {
      const { code, text } = await check(content);
      assertEquals(code, 1, text);
      assertMatch(text, cause);
    }
  }));

Deno.test("a plan passes its gate however it is saved", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    await must(agent, ["start", "Fix the app"]);
    const { plan } = await agent.status();
    const spellings = Object.entries({
      "capitals": PLAN.toUpperCase(),
      "numbered lists": PLAN.replaceAll("- [ ]", "1."),
      "colons and other bullets": PLAN.replace(/## \w+/g, "$&:").replaceAll("- [ ]", "*"),
      "underlined headings": PLAN.replace(/## (\w+)/g, "$1\n-----"),
      "bold headings": PLAN.replace(/## (\w+)/g, "**$1**"),
      "an indented here-document": PLAN.replace(/^/gm, "    "),
    });
    const misread = [];
    for (const [way, text] of [...savingsOf(PLAN), ...spellings]) {
      Deno.writeFileSync(plan, bytes(text));
      if ((await agent.status()).missing.length) misread.push(way);
    }
    assertEquals(misread, []);
  }));

Deno.test("a harness's configuration takes the hooks however it is saved, and comes back byte for byte", () =>
  inWorld({}, async (world) => {
    const files = {
      ".claude/settings.json": '{\n  "model": "m",\n  "hooks": {}\n}\n',
      ".codex/config.toml": '# Mine\nmodel = "m"\n\n[tui]\nnotifications = true\n',
    };
    const harnesses = "--harness=claude,codex";
    await world.belay(["install", "--harness=gemini"]);
    const belay = (...args: string[]) => world.run(`${world.home}/.local/bin/belay`, args);
    for (const [way, save] of Object.entries(SAVINGS)) {
      for (const [name, text] of Object.entries(files)) world.write({ [`../${name}`]: save(text) });
      const { code, text } = await belay("install", harnesses, "--trust");
      assertEquals(code, 0, `${way}: ${text}`);
      assertEquals((await belay("audit", world.home, "--json")).json.findings, [], way);
      assertMatch(world.read("../.claude/settings.json"), /belay-pre-tool-use/);
      assertMatch(world.read("../.codex/config.toml"), /trusted_hash/);
      await belay("uninstall", harnesses);
      for (const [name, text] of Object.entries(files)) {
        assertEquals(Deno.readFileSync(`${world.home}/${name}`), bytes(save(text)), way);
        removeIfPresent(`${world.home}/${name}`);
      }
    }
  }));
