import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { managedObstacles as claudePolicy } from "../../lib/harness/claude/managed.ts";
import { managedObstacles as codexPolicy } from "../../lib/harness/codex/managed.ts";
import type { Obstacle } from "../../lib/harness/parts/setup.ts";
import { SETUPS } from "../../lib/harness/setup.ts";
import { inScratch, writeFiles } from "../support/scratch.ts";

const said = (obstacles: Obstacle[]) =>
  obstacles.map(({ isFatal, what }) => `${isFatal ? "fail" : "warn"} ${what}`).join("\n");

Deno.test("Claude Code's policy is read from its file, its drop-ins and the server's copy, the strongest deciding", () =>
  inScratch((folder) => {
    const after = (files: Record<string, string>) => {
      writeFiles(folder, files);
      return said(claudePolicy(`${folder}/config`, folder));
    };
    assertEquals(after({}), "");
    assertMatch(after({ "managed-settings.json": '{"allowManagedHooksOnly":true}' }), /^fail .*allowManagedHooksOnly/);
    assertEquals(after({ "managed-settings.d/10.json": '{"allowManagedHooksOnly":false}' }), "");
    assertEquals(after({ "managed-settings.d/20.json": '{"strictPluginOnlyCustomization":["mcp"]}' }), "");
    assertMatch(after({ "config/remote-settings.json": '{"disableAllHooks":true}' }), /^fail .*remote-settings/);
    assertMatch(after({ "managed-settings.json": "{" }), /^warn .*cannot be read.*line 1/);
  }));

Deno.test("Codex's policy can allow only its own hooks, or none", () =>
  inScratch((folder) => {
    const after = (text: string) => {
      writeFiles(folder, { "requirements.toml": text });
      return said(codexPolicy(`${folder}/requirements.toml`));
    };
    assertEquals(after("allow_managed_hooks_only = false"), "");
    assertMatch(after("allow_managed_hooks_only = true"), /^fail .*allow_managed_hooks_only/);
    assertMatch(after("[features]\nhooks = false"), /^fail .*hooks feature/);
  }));

Deno.test("Gemini CLI's system settings and its sandbox are obstacles, until the store is allowed", () =>
  inScratch((home) => {
    const env = new Map([["HOME", home], ["GEMINI_CLI_SYSTEM_SETTINGS_PATH", `${home}/system.json`]]);
    const after = (tools: object) => {
      writeFiles(home, { ".gemini/settings.json": JSON.stringify({ tools }) });
      return said(SETUPS.gemini.obstacles({ config: `${home}/.gemini` }, undefined, env));
    };
    assertEquals(after({ sandbox: false }) + after({ sandbox: { enabled: false, command: "docker" } }), "");
    assertMatch(after({ sandbox: "podman" }), /^fail .*container/);
    env.set("GEMINI_SANDBOX", "sandbox-exec");
    assertMatch(after({}), /^warn .*sandbox keeps the hooks from writing/);
    assertEquals(after({ sandbox: { enabled: true, allowedPaths: [`${home}/.local/state/belay`] } }), "");
    writeFiles(home, { "system.json": '{"hooksConfig":{"enabled":false}}' });
    assertStringIncludes(after({}), `fail The managed policy ${home}/system.json`);
  }));
