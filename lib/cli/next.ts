import type { Command } from "./command.ts";
import { move } from "./moving.ts";

export const command: Command = {
  summary: "Pass the present gate, or hear what it still wants",
  details: "In check, it first runs each check that lacks a pass on the present source.",
  run: (context) => move(context),
};
