/** Where a command may start among the arguments of a program that Belay does not know. */
import type { Argument } from "./options.ts";

/** Programs and subcommands whose arguments name or describe something, and are not run. */
const ONLY_MENTIONS = new Set(
  `echo printf print say cowsay figlet banner logger notify-send wall write mail man info tldr cheat help --help apropos
  whatis whereis which type hash where command grep egrep fgrep zgrep rg ag ack pgrep pkill killall pidof ps history
  alias unalias complete compgen wc stat file du tree diff cmp jq yq code vim vi nvim nano emacs open xdg-open
  install uninstall reinstall add remove update upgrade search show view list why explain docs outdated i ls
  apt apt-get apt-cache dpkg dnf yum pacman apk brew port snap pip pip3 systemctl service journalctl
  git cat make gmake pytest jest vitest mocha test gh glab claude codex gemini copilot llm belay`.split(/\s+/),
);

/** Options whose value is prose or a pattern. */
const TAKES_TEXT = /^(?:--(?:message|title|body|description|grep|filter|query|name|label|tag))$/;

export function onlyMentions(program: string): boolean {
  return ONLY_MENTIONS.has(program);
}

/** The position of the first word that `isCommand` accepts, unless a word before it makes it a mere mention. */
export function wrappedCommandAt(args: readonly Argument[], isCommand: (word: string) => boolean): number | undefined {
  // What stands before `--` is the wrapper's own, such as the name of a profile.
  const afterDashes = args.indexOf("--") + 1;
  const named = args[afterDashes];
  if (afterDashes > 0 && named && isCommand(named)) return afterDashes;
  for (const [at, word] of args.entries()) {
    const previous = args[at - 1] ?? "";
    if (!word || /\s/.test(word) || TAKES_TEXT.test(previous)) continue;
    if (isCommand(word)) return at;
    const mayBeValue = /^-[^=]*[^-=]$/.test(previous);
    if (onlyMentions(word) && !mayBeValue) return undefined;
  }
}
