/** The shells' scripts know no command or flag. They ask the installed wardpack, so they outlive an upgrade. */

import { printable } from "../../util/printable.ts";
import type { Suggestions } from "./suggest.ts";

/** A shell takes such a word as it is. The names in somebody's module could hold anything. */
const PLAIN_WORD = /^[\w.,:=/-]+$/;

/**
 * The first line is `files`, `folders` or `words`, and the second is the lead. Each other has a word, a tab and its
 * description.
 */
export function replyText({ paths, lead, candidates }: Suggestions): string {
  const lines = candidates
    .filter(({ text }) => PLAIN_WORD.test(text))
    .map(({ text, description = "" }) => `${text}\t${printable(description)}`);
  return `${[paths ?? "words", printable(lead), ...lines].join("\n")}\n`;
}

const BASH = `# Completion of wardpack. In ~/.bashrc: eval "$(wardpack completion bash)"
_wardpack() {
  local line="\${COMP_LINE:0:COMP_POINT}" words kind word
  # COMP_WORDS is also split at each : and =, so the line is split anew.
  line="\${line//[\\"\\']/}"
  # shellcheck disable=SC2162
  IFS=$' \\t' read -a words <<<"$line"
  [[ $line == *[^\\\\][[:blank:]] || $line == *[[:blank:]][[:blank:]] ]] && words+=("")
  # Bash replaces only $2, the end of the last word.
  local last="\${words[\${#words[@]} - 1]}"
  local kept="\${last%"$2"}"
  COMPREPLY=()
  {
    read -r kind
    read -r
    while IFS=$'\\t' read -r word _; do COMPREPLY+=("\${word#"$kept"}"); done
  } < <("\${1/#\\~/$HOME}" completion bash --suggest -- "\${words[@]:1}" 2>/dev/null)
  # Bash 3 has no compopt, and offers files whenever nothing else fits.
  if [[ $kind != files ]]; then compopt +o default 2>/dev/null; fi
  if [[ $kind == folders ]]; then compopt -o dirnames 2>/dev/null; fi
  return 0
}
complete -o default -F _wardpack wardpack
`;

const ZSH = `#compdef wardpack
# Completion of wardpack. In ~/.zshrc, after compinit: eval "$(wardpack completion zsh)"
_wardpack() {
  local -a reply whole prefixes
  local line word
  reply=("\${(@f)$(\${(Q)~words[1]} completion zsh --suggest -- "\${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)}")
  [[ -n $reply[2] ]] && compset -p \${#reply[2]}
  case $reply[1] in
    files) _files; return ;;
    folders) _files -/; return ;;
  esac
  for line in "\${(@)reply[3,-1]}"; do
    word=\${\${line%%$'\\t'*}#"$reply[2]"}
    line=\${line#*$'\\t'}
    if [[ $word == *: ]]; then prefixes+=($word); else whole+=("\${word//:/\\\\:}\${line:+:$line}"); fi
  done
  local -i before=$compstate[nmatches]
  (( $#whole )) && _describe value whole
  (( $#prefixes )) && compadd -S '' -a prefixes
  (( compstate[nmatches] > before ))
}
# Loaded from $fpath, this file is itself the function.
if [[ $funcstack[1] == _wardpack ]]; then _wardpack "$@"; else compdef _wardpack wardpack; fi
`;

const FISH = `# Completion of wardpack. In ~/.config/fish/config.fish: wardpack completion fish | source
function __wardpack_suggest
    set -l words (commandline --current-process --cut-at-cursor --tokenize)
    set -l word (commandline --current-token --cut-at-cursor)
    set -l program (string replace -r '^~' $HOME -- $words[1])
    set -e words[1]
    type -q $program; or return
    set -l typed (string trim --left --chars='"\\'' -- "$word")
    set -l reply ($program completion fish --suggest -- $words "$typed" 2>/dev/null)
    set -l path (string sub --start (math (string length -- "$reply[2]") + 1) -- "$word")
    switch "$reply[1]"
        case files
            # A command that fish does not know gets its own completion of files.
            printf '%s\\n' "$reply[2]"(complete --do-complete "__wardpack_files $path")
        case folders
            printf '%s\\n' "$reply[2]"(complete --do-complete "__wardpack_files $path" | string match -r '.*/$')
        case words
            set -e reply[1..2]
            string join \\n -- $reply
    end
end
complete --command wardpack --erase
complete --command wardpack --no-files --arguments '(__wardpack_suggest)'
`;

export const SCRIPTS: Record<"bash" | "zsh" | "fish", string> = { bash: BASH, zsh: ZSH, fish: FISH };
