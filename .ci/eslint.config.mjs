import js from "@eslint/js";
import prettier from "eslint-plugin-prettier";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // The app joins the files into one plain script and the report inlines them, so none is a module.
    languageOptions: { sourceType: "script", globals: { ...globals.browser, Plotly: "readonly" } },
    plugins: { prettier },
    rules: {
      "prettier/prettier": ["error", { printWidth: 120 }],
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-implicit-globals": ["error", { lexicalBindings: true }],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Users' text stays text.
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build nodes with slicewise.element, so that a label is never read as markup.",
        })),
      ],
    },
  },
];
