import type { ToolCall, ToolResult } from "./event.ts";

/** Covers MCP servers such as Playwright's, and Codex's `browser:`, `chrome:` and `computer-use:` tools. */
const DRIVES_A_SCREEN = /^view_image$|browser|playwright|puppeteer|chrome|computer[-_]?use|screenshot/;
const SHOWS_NOTHING = /[_:-](?:close|install|list)(?:_|$)/;

/** Whether a call let the agent see something rendered: an image, a page in a browser, or the screen. */
export function isObservation({ name }: ToolCall, result: ToolResult): boolean {
  const tool = name.toLowerCase();
  return !result.failed && (result.image || (DRIVES_A_SCREEN.test(tool) && !SHOWS_NOTHING.test(tool)));
}
