/** Everything that the page says, by id. The template rules are in messages/__init__.py. */

import { withStorage } from "./storage.js";

/** @typedef {string | number | (string | number)[]} Argument */

/** The language of the words, dates and numbers, and of the answers to requests. */
export let language = "en";

/** @type {Record<string, string>} What each language calls itself. */
export let languageNames = {};

const FIELD = /\{(\w+)(?::(,|or|and))?\}/g;
const CHOICE_KEY = "outflank.language";

/** @type {Record<string, string | Record<string, string>>} */
let catalogue = {};
let plurals = new Intl.PluralRules(language);

/** Fetch the catalogue. main.js does so before it imports anything that has words. */
export async function loadWords() {
  languageNames = await (await fetch("messages/languages.json")).json();
  language = wantedLanguage();
  catalogue = await (await fetch(`messages/${language}.json`)).json();
  plurals = new Intl.PluralRules(language);
  document.documentElement.lang = language;
}

/**
 * Take up the language setting. The browser keeps a copy, since words are needed before settings.
 * @param {string} choice A language, or "auto".
 */
export function followLanguage(choice) {
  withStorage(() => localStorage.setItem(CHOICE_KEY, choice));
  if (wantedLanguage() !== language) location.reload();
}

function wantedLanguage() {
  const chosen = withStorage(() => localStorage.getItem(CHOICE_KEY)) ?? "auto";
  const wanted = [chosen, ...navigator.languages].map((tag) => tag.split("-")[0]);
  return wanted.find((each) => each in languageNames) ?? "en";
}

/**
 * Return a sentence: `t("play.to_move", { name })`.
 * @param {string} id
 * @param {Record<string, Argument>} [args]
 * @returns {string}
 */
export function t(id, args = {}) {
  return templateOf(id, args).replace(FIELD, (_, name, style) => word(args[name], style));
}

/**
 * Return a sentence in pieces, for one whose arguments include an element, such as a link.
 * @param {string} id
 * @param {Record<string, Argument | Node>} args
 */
export function tNodes(id, args) {
  const pieces = templateOf(id, args).split(/(\{[^}]+\})/);
  return pieces.map((piece) => {
    const [, name, style] = [...piece.matchAll(FIELD)][0] ?? [];
    const value = args[name];
    return value instanceof Node ? value : name ? word(value, style) : piece;
  });
}

/**
 * Return the names in one area of the catalogue, in its order.
 * @param {string} area
 */
export function idsUnder(area) {
  const ids = Object.keys(catalogue).filter((id) => id.startsWith(`${area}.`));
  return ids.map((id) => id.slice(area.length + 1));
}

/**
 * Join whole sentences, leaving out any that is empty.
 * @param {(string | false | null | undefined)[]} parts
 */
export function sentences(...parts) {
  const [head = "", ...rest] = parts.flatMap((part) => (part ? [part] : []));
  return rest.reduce((first, second) => t("common.sentences", { first, second }), head);
}

/**
 * Join short labels with commas, leaving out any that is empty.
 * @param {(string | false | null | undefined)[]} parts
 */
export function labels(...parts) {
  return parts.filter(Boolean).join(t("common.comma"));
}

/**
 * Return "Black" or "White".
 * @param {string} color
 */
export function sideName(color) {
  return t(`common.${color}`);
}

/**
 * Return "black", "white" or "empty", as said of a disc or a square.
 * @param {string | null} color
 */
export function colorName(color) {
  return t(`board.color.${color ?? "empty"}`);
}

/** @param {string} level */
export function levelName(level) {
  return t(`game.level.${level}`);
}

/**
 * @param {number} seconds Since 1970.
 * @param {Intl.DateTimeFormatOptions} [options]
 */
export function dateOf(seconds, options = { dateStyle: "medium" }) {
  // The reader's own region decides the order of day and month, if it has this language.
  const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
  return new Date(seconds * 1000).toLocaleString(locale, options);
}

/**
 * @param {string} id
 * @param {Record<string, unknown>} args
 */
function templateOf(id, args) {
  const template = catalogue[id];
  if (template === undefined) throw new Error(`The catalogue has no ${id}`);
  if (typeof template === "string") return template;
  return template[plurals.select(Number(args.count))] ?? template.other;
}

/**
 * @param {Argument} value
 * @param {string | undefined} style
 * @returns {string}
 */
function word(value, style) {
  if (value === undefined) throw new Error("A sentence lacks an argument");
  if (!Array.isArray(value)) return style === "," ? value.toLocaleString(language) : String(value);
  if (!style || value.length < 2) return value.join(t("common.comma"));
  return t(`common.${style}`, { most: value.slice(0, -1), last: value[value.length - 1] });
}
