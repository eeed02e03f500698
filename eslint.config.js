import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/.*", "_build", "dist"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 300],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Text from a scene, a cell or a link must reach the page as text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
];
