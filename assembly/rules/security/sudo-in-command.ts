/**
 * Finds containers whose command or lifecycle hook runs `sudo`.
 *
 * Such a container is root whatever `runAsUser` says, and so is whoever breaks into it. It also fails once
 * `allowPrivilegeEscalation` is false. A shell's script is searched for commands that start with `sudo`.
 *
 * @severity off
 * @alias kubescape:C-0062
 * @mend Do the privileged step when the image is built, or in an init container. Set the pod's `fsGroup` to own a
 * volume.
 * @exempt For node agents and development environments.
 */
import { Container, isOneOf, Node, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  checkCommand(container, container.get("command").items().concat(container.get("args").items()), report);
  const hooks = container.get("lifecycle").entries();
  for (let i = 0; i < hooks.length; i++) checkCommand(container, hooks[i].get("exec", "command").items(), report);
}

function checkCommand(container: Container, words: Node[], report: Report): void {
  for (let i = 0; i < words.length; i++) {
    const isCommand = i == 0 || words[i - 1].is("--") || isScriptFlag(words[i - 1].text);
    if (!isCommand || !runsSudo(words[i].text)) continue;
    report
      .add(words[i], `${container.label} runs sudo`)
      .help("do that step in the image or in an init container")
      .identifiedBy();
    return;
  }
}

/** A shell takes `-c` alone or among other letters, as in `-ec`. */
function isScriptFlag(word: string): bool {
  return word.startsWith("-") && !word.startsWith("--") && word.includes("c");
}

/** The word counts only where a command starts, and not in quotes or a comment, so `apt-get install sudo` passes. */
function runsSudo(script: string): bool {
  if (!script.includes("sudo")) return false;
  let isAtCommand = true;
  let start = 0;
  for (let at = 0; at <= script.length; at++) {
    const character = at < script.length ? script.charAt(at) : "\n";
    if (character == "\\") at++;
    else if (character == '"' || character == "'") at = endOf(script, character, at);
    else if (character == "#" && at == start) {
      at = endOf(script, "\n", at);
      start = at + 1;
      isAtCommand = true;
    } else if (" \t\n;&|(`".includes(character)) {
      const word = script.substring(start, at);
      if (isAtCommand && (word == "sudo" || word.endsWith("/sudo"))) return true;
      if (character != " " && character != "\t") isAtCommand = true;
      else if (word != "" && !word.includes("=") && !isOneOf(word, "exec if then else elif while until do ! { \\\n"))
        isAtCommand = false;
      start = at + 1;
    }
  }
  return false;
}

function endOf(script: string, closer: string, start: i32): i32 {
  const end = script.indexOf(closer, start + 1);
  return end < 0 ? script.length : end;
}
