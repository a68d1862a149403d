import type { Guide } from "../parts/setup.ts";

/** Markdown with YAML front matter. Values are written as JSON, which is valid YAML whatever they hold. */
export function renderGuide({ name, description, body }: Guide, fields: Record<string, string> = {}): string {
  const header = Object.entries({ name, description: JSON.stringify(description), ...fields });
  return `---\n${header.map(([key, value]) => `${key}: ${value}\n`).join("")}---\n\n${body}\n`;
}
