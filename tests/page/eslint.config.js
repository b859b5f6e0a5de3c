// Paths are from the top of the repository, where `.ci/page` runs the linter.

import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["**/*.js"], rules: { "no-shadow": "error" } },
  { files: ["crates/page/assets/**", "bindings/web/page/**"], languageOptions: { globals: globals.browser } },
  { files: ["bindings/web/*.js"], languageOptions: { globals: globals.node } },
  // Parts of a test run in the page.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
