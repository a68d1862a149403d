// PLACEHOLDER
import type { Command } from "../../lib/cli/command.ts";
export const command: Command = { summary: "" };
