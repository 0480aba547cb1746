// Checks the bundle for what Safari 16.4, Chrome 111 or Firefox 111 lacks. Biome does the rest.
// It goes by names, so tsc helps: package.json pins the DOM's types to the spring of 2023.
import css from "@eslint/css";
import compat from "eslint-plugin-compat";

// These browsers have them, or else the page only looks a little plainer.
const allowed = {
  allowAtRules: ["container", "page"],
  allowUnits: ["cqi", "cqmin"],
  allowSelectors: ["has"], // Alone in its rule, which Firefox 111 drops whole.
  allowProperties: [
    "container-type",
    "forced-color-adjust",
    "outline",
    "print-color-adjust",
    "accent-color",
    "resize",
    "scrollbar-width",
    "text-size-adjust",
    "text-wrap",
    "user-select",
  ],
  allowPropertyValues: { display: ["contents"], "font-family": ["ui-monospace"] },
};

export default [
  { files: ["**/*.js"], ...compat.configs["flat/recommended"] },
  // Where copying a picture fails, for this or any reason, the page says to download it.
  { files: ["**/*.js"], settings: { polyfills: ["ClipboardItem"] } },
  {
    files: ["**/main.css"],
    language: "css/css",
    plugins: { css },
    rules: { "css/use-baseline": ["error", { available: 2022, ...allowed }] },
  },
];
