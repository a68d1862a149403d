import type { Command } from "./command.ts";
import { forgetCommand } from "./recall/forget.ts";
import { indexCommand } from "./recall/index.ts";
import { searchCommand } from "./recall/search.ts";
import { showCommand } from "./recall/show.ts";

export const command: Command = {
  ...searchCommand,
  subcommands: { show: showCommand, forget: forgetCommand, index: indexCommand },
};
