// What the rule file's JSON Schema says of each key.

import schema from "../../../../docs/schemas/rule-file.json";

export interface Schema {
  type?: string;
  description?: string;
  properties?: Record<string, Schema | undefined>;
  additionalProperties?: boolean | Schema;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  enum?: unknown[];
  const?: unknown;
}

/** The schema of a value or, if that is a list, of its items. */
export const ofItems = (it: Schema): Schema => it.items ?? it;

/** A path has only keys, and passes through lists. */
export function schemaAt(path: string[]): Schema | undefined {
  const step = (parent: Schema | undefined, key: string) => {
    const { properties = {}, additionalProperties: others } = ofItems(parent ?? {});
    if (Object.hasOwn(properties, key)) return properties[key];
    // The name of a param or a counter is the file's own, and is described by its section.
    return typeof others === "object" ? { description: parent?.description, ...others } : undefined;
  };
  return path.reduce(step, schema as Schema);
}

export function keysOf(parent: Schema = {}): [key: string, Schema][] {
  return Object.entries(ofItems(parent).properties ?? {}).map(([key, it]) => [key, it ?? {}]);
}

/** The values that it names, as they are written. */
export function valuesOf(it: Schema = {}): string[] {
  if (it.type === "boolean") return ["true", "false"];
  const named = it.enum ?? (it.const === undefined ? [] : [it.const]);
  const inner = it.anyOf ?? (it.items ? [it.items] : []);
  return [...named.map((value) => JSON.stringify(value)), ...inner.flatMap(valuesOf)];
}
