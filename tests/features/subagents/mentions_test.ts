import { assertEquals } from "@std/assert";
import type { HarnessName } from "../../../lib/harness/names.ts";
import { repairMentions } from "../../../lib/features/subagents/mentions.ts";
import { inScratch, writeFiles } from "../../support/scratch.ts";

const skill = (name: string) => `\ufeff---\r\ndescription: Helps\r\nname: "${name}"\r\n---\r\nBody`;

const SKILLS = {
  ".codex/skills/pdf/SKILL.md": skill("pdf"),
  ".codex/skills/group/folder/SKILL.md": skill("nested"),
  ".codex/plugins/cache/market/kit/1.9.0/skills/lint/SKILL.md": skill("lint"),
  ".codex/plugins/cache/market/kit/1.10.0/skills/lint/SKILL.md": skill("lint"),
  ".agents/skills/shared/SKILL.md": skill("shared"),
  "project/.agents/skills/shared/SKILL.md": skill("shared"),
  ".claude/skills/pdf/SKILL.md": skill("pdf"),
};

function test(name: string, cases: [message: string, repaired?: string, harness?: HarnessName][]) {
  Deno.test(name, () =>
    inScratch((home) => {
      writeFiles(home, SKILLS);
      for (const [message, repaired = message, harness = "codex"] of cases) {
        const repair = (text: string) => repairMentions(text, harness, `${home}/project`, new Map([["HOME", home]]));
        assertEquals(repair(message).replaceAll(home, "~"), repaired);
        assertEquals(repair(repair(message)), repair(message));
      }
    }));
}

const PDF = "[$pdf](~/.codex/skills/pdf/SKILL.md)";

test("bare mentions and dead links point at the installed skill", [
  ["Use $pdf.", `Use ${PDF}.`],
  ["[$pdf](/gone/SKILL.md), [$pdf](skill:///gone/SKILL.md)", `${PDF}, ${PDF}`],
  ["[the skill](/gone/pdf/SKILL.md)", PDF],
  ["$nested", "[$nested](~/.codex/skills/group/folder/SKILL.md)"],
  ["$shared", "[$shared](~/project/.agents/skills/shared/SKILL.md)"],
  ["$kit:lint", "[$kit:lint](~/.codex/plugins/cache/market/kit/1.10.0/skills/lint/SKILL.md)"],
  ["A stray ` and $pdf", `A stray \` and ${PDF}`],
  ["```\n$pdf\n```\n$pdf", `\`\`\`\n$pdf\n\`\`\`\n${PDF}`],
]);

test("code, unknown names, working links and plain words stay", [
  ["`$pdf` and ``a ` $pdf``"],
  ["~~~sh\necho $pdf"],
  ["$HOME, $5, $pdfs, $pdf-tools, $pdf/out, \\$pdf, US$pdf, [$other](/gone/SKILL.md)"],
  ["[$pdf](~/.claude/skills/pdf/SKILL.md), [$pdf](app://pdf), https://example.com/?a=$pdf"],
  ["Make a pdf with the pdf skill."],
]);

test("each harness has its own folders and its own way to load a skill", [
  ["$pdf $shared", "[$pdf](~/.claude/skills/pdf/SKILL.md) (load it with the Skill tool) $shared", "claude"],
  [
    "$pdf $shared",
    "$pdf [$shared](~/project/.agents/skills/shared/SKILL.md) (load it with the activate_skill tool)",
    "gemini",
  ],
]);
