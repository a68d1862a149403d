/**
 * Write a hook once for Claude Code, Codex, Gemini CLI and Copilot CLI. See docs/writing-hooks.md.
 *
 * @module
 */
export { enforce } from "./features/guards/hook.ts";
export { type RuleTest, testRules } from "./features/guards/fixtures.ts";
export { type Action, defineRule, type Fixtures, type Objection, type Rule } from "./features/guards/rule.ts";
export type { GuardContext } from "./features/guards/context.ts";
export type { Actor, Event, HookName, ToolCall, ToolResult } from "./harness/event.ts";
export { advise, block, type Finding, haltAndReport, type Severity } from "./runtime/finding.ts";
export { defineHook, type Handler, type Hook, type HookContext } from "./runtime/hook.ts";
export { runHook } from "./runtime/run.ts";
export { inform, notify, sendBack, type Verdict } from "./runtime/verdict.ts";
export type { Delete, Effects, Run, Write } from "./shell/effects.ts";
