/** Renders the few forms that host/pack/compiler/rule-page.ts writes: headings, lists, fences and code spans. */
import { element } from "./dom.ts";

const BLOCK = /^```\w*\n([\s\S]*?)^```$|^(#+) (.*)|((?:^- .*\n?)+)|((?:^.+\n?)+)/gm;

function inline(text: string): (Node | string)[] {
  return text.split("`").map((part, index) => (index % 2 === 1 ? element("code", "", part) : part));
}

/** `after` may give something to put below a heading. */
export function rendered(markdown: string, after: (heading: string) => Node | undefined): Node[] {
  return [...markdown.matchAll(BLOCK)].flatMap(([, code, level, heading, list, paragraph = ""]) => {
    if (code !== undefined) return element("pre", "", code);
    if (heading !== undefined) return [element(level === "#" ? "h2" : "h3", "", heading), after(heading) ?? []].flat();
    const items = list?.trimEnd().split("\n");
    if (items) return element("ul", "", ...items.map((item) => element("li", "", ...inline(item.slice(2)))));
    return element("p", "", ...inline(paragraph));
  });
}
