// Where a position lies in TOML that may be half typed, and that no parser would read.

export interface Place {
  /** What is being written there. */
  part: "heading" | "key" | "value" | "comment";
  /** The keys that lead to it. For a key or a heading, the last word is not among them. */
  path: string[];
  /** Where that word starts. A string starts at its quote. */
  from: number;
  /** The keys that its table has before it. */
  earlier: string[];
  isInline: boolean;
}

interface Scope {
  path: string[];
  /** The parts of the dotted key that is being read. A list has none. */
  key: string[];
  earlier: string[];
  kind: "table" | "inline" | "list";
  part: Place["part"];
}

/** A comment, a string that may be unfinished, a word, or any other mark. */
const TOKEN =
  /#.*|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|[\w-]+|[^ \t]/g;

const scope = (kind: Scope["kind"], path: string[]): Scope => ({
  kind,
  path,
  key: [],
  earlier: [],
  part: kind === "list" ? "value" : "key",
});

/** The place at the end of a text. */
export function placeAfter(text: string): Place {
  let scopes = [scope("table", [])];
  const here = (from: number, part = scopes.at(-1)!.part): Place => {
    const { path, key, earlier, kind } = scopes.at(-1)!;
    return { part, path: [...path, ...key], from, earlier, isInline: kind !== "table" };
  };
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const now = scopes.at(-1)!;
    const [isWord, isLast] = [/^[\w"'-]/.test(token), index + token.length === text.length];
    if (isLast && token.startsWith("#")) return here(index, "comment");
    if (isLast && isWord) return here(index);
    if (isWord) {
      if (now.part !== "value") now.key.push(token.replace(/^["']|["']$/g, ""));
    } else if (now.part === "heading") {
      if (token === "\n") scopes = [scope("table", now.key)];
    } else if (token === "[" && now.kind === "table" && now.part === "key") {
      scopes = [{ ...scope("table", []), part: "heading" }];
    } else if (token === "[" || token === "{") {
      scopes.push(scope(token === "[" ? "list" : "inline", [...now.path, ...now.key]));
    } else if ((token === "]" || token === "}") && scopes.length > 1) {
      scopes.pop();
    } else if (token === "=" && now.part === "key") {
      now.part = "value";
      now.earlier.push(now.key.join("."));
    } else if (token === (now.kind === "table" ? "\n" : ",") && now.kind !== "list") {
      Object.assign(now, { part: "key", key: [] });
    }
  }
  return here(text.length);
}
