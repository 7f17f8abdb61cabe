/** What the visitor's rules are called in downloads, messages and commands. */
export const RULE_FILE = "house.toml";
