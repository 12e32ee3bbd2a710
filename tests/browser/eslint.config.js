// Run from the repository's root, so that it covers every script there.
import js from "@eslint/js";
import globals from "globals";

const player = "src/render/html/script/*.js";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: [player], languageOptions: { globals: globals.node } },
  // The tests also hold functions that run in the page.
  { files: [player, "tests/browser/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: [player],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text.",
        })),
      ],
    },
  },
];
