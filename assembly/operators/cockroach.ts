import { Node } from "../document/node";
import { Container } from "../kubernetes/container";
import { cleanPath } from "../kubernetes/host-path";
import { isWhitespace } from "../text/ascii";
import { wordsOf } from "../text/strings";

const CERTS_FLAG = "--certs-dir";

/** The command of a CockroachDB container is read as words, since it is often one string for a shell. */
export class CockroachCommand {
  readonly words: string[] = [];
  /** Each word has here the item of `command` or `args` that holds it. */
  private readonly items: Node[] = [];

  private constructor(readonly container: Container) {
    const items = container.get("command").items().concat(container.get("args").items());
    for (let i = 0; i < items.length; i++) {
      const lines = items[i].text.split("\n");
      for (let j = 0; j < lines.length; j++) this.addLine(lines[j], items[i]);
    }
  }

  static of(container: Container): CockroachCommand | null {
    if (!container.get("image").text.includes("cockroach")) return null;
    const image = container.image;
    return image !== null && `/${image.path}`.endsWith("/cockroach") ? new CockroachCommand(container) : null;
  }

  isServer(): bool {
    return this.words.includes("start") || this.words.includes("start-single-node");
  }

  /** This gives the item that turns TLS off, or a missing node. */
  get insecureFlag(): Node {
    return this.itemAt(this.words.findIndex((word) => word == "--insecure" || word == "--insecure=true"));
  }

  /** This gives the item that has `--certs-dir`, or a missing node. */
  get certsFlag(): Node {
    return this.itemAt(this.certsIndex);
  }

  /** The folder is "" if no certificates are read, or if it is relative or holds a variable. */
  get certsDir(): string {
    const at = this.certsIndex;
    // `cockroach cert` writes the folder.
    if (at < 0 || this.insecureFlag.exists() || this.words.includes("cert")) return "";
    const isApart = this.words[at] == CERTS_FLAG && at + 1 < this.words.length;
    const dir = isApart ? this.words[at + 1] : this.words[at].substring(CERTS_FLAG.length + 1);
    return dir.startsWith("/") && !dir.includes("$") && !dir.includes("{{") ? cleanPath(dir) : "";
  }

  private get certsIndex(): i32 {
    return this.words.findIndex((word) => word == CERTS_FLAG || word.startsWith(`${CERTS_FLAG}=`));
  }

  private itemAt(index: i32): Node {
    return index >= 0 ? this.items[index] : Node.missing();
  }

  private addLine(line: string, item: Node): void {
    const words = wordsOf(line, (code) => !isWhitespace(code) && !"\"';\\".includes(String.fromCharCode(code)));
    for (let i = 0; i < words.length && !words[i].startsWith("#"); i++) {
      const last = this.words.length - 1;
      // In `--flag="value"` the quote does not end the word.
      if (i > 0 && this.words[last].endsWith("=")) {
        this.words[last] += words[i];
      } else {
        this.words.push(words[i]);
        this.items.push(item);
      }
    }
  }
}
