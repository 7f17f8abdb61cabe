import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["bindings/web/dist", "bindings/web/generated", "target"] },
  { files: ["**/*.{js,mjs,cjs,ts}"], ...js.configs.recommended, languageOptions: { globals: globals.browser } },
  { files: ["tests/**/*.js", "**/*.{mjs,cjs}"], languageOptions: { globals: globals.node } },
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: { ...css.configs.recommended.rules, "css/use-baseline": ["error", { available: "newly" }] },
  },
];
