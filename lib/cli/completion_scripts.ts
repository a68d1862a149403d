import { shellWord } from "../base/text.ts";

interface Offer {
  word: string;
  help: string;
}

/** What may be typed after a command, such as `goal start`. Flags may come anywhere after it, and words only next. */
export interface Position {
  path: string;
  words: Offer[];
  flags: Offer[];
}

/** Each script joins the words typed so far, flags aside, and looks them up. Where nothing fits, it offers files. */
export const COMPLETION_SCRIPTS: Record<string, (positions: Position[]) => string> = { bash, zsh, fish };

/** The arms of a `case` over the typed words, each of which is followed by a space. */
function caseArms(positions: Position[], spell: (offer: Offer) => string): string {
  const list = (offers: Offer[]) => offers.map((offer) => shellWord(spell(offer))).join(" ");
  return positions.map(({ path, words, flags }) => {
    const typed = shellWord(path && `${path} `);
    return `    ${typed}*) at=${typed} next=(${list(words)}) flags=(${list(flags)}) ;;`;
  }).join("\n");
}

function bash(positions: Position[]): string {
  return `_belay() {
  local current=\${COMP_WORDS[COMP_CWORD]} typed= word at next flags
  COMPREPLY=()
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case $word in --) return ;; -*) ;; *) typed+="$word " ;; esac
  done
  case $typed in
${caseArms(positions, ({ word }) => word)}
  esac
  if [[ $current == -* ]]; then
    COMPREPLY=($(compgen -W "\${flags[*]}" -- "$current"))
  elif [[ $typed == "$at" ]]; then
    COMPREPLY=($(compgen -W "\${next[*]}" -- "$current"))
  fi
}
complete -o default -F _belay belay`;
}

function zsh(positions: Position[]): string {
  return `#compdef belay
_belay() {
  local typed= word at
  local -a next flags
  for word in "\${(@)words[2,CURRENT-1]}"; do
    case $word in --) _files; return ;; -*) ;; *) typed+="$word " ;; esac
  done
  case $typed in
${caseArms(positions, ({ word, help }) => help ? `${word}:${help}` : word)}
  esac
  if [[ $PREFIX == -* ]]; then
    _describe flag flags
  elif [[ $typed == "$at" && $#next -gt 0 ]]; then
    _describe command next
  else
    _files
  fi
}
if [[ $funcstack[1] == _belay ]]; then _belay "$@"; else compdef _belay belay; fi`;
}

function fish(positions: Position[]): string {
  const quote = (text: string) => `'${text.replace(/['\\]/g, "\\$&")}'`;
  const rules = positions.flatMap(({ path, words, flags }) => {
    const when = (pattern: string) => `complete -c belay -n "__belay_typed '${pattern}'"`;
    return [
      ...words.map(({ word, help }) => `${when(path)} -f -a ${word} -d ${quote(help)}`),
      ...flags.map(({ word, help }) => `${when(path && `${path}( .*)?`)} -l ${word.slice(2)} -d ${quote(help)}`),
    ];
  });
  return `function __belay_typed
  set -l typed (commandline -opc)[2..]
  contains -- -- $typed; and return 1
  set typed (string match -v -- '-*' $typed)
  string match -qr -- "^$argv[1]\\$" "$typed"
end
${rules.join("\n")}`;
}
