// Checks the bundle for web APIs that the `browserslist` in package.json lacks. Biome does the rest.
import compat from "eslint-plugin-compat";

export default [compat.configs["flat/recommended"]];
