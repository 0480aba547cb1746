/** Everything that the page says, by id. The template rules are in messages/__init__.py. */

import { withStorage } from "./storage";

type Argument = string | number | (string | number)[];

/** The language of the words, dates and numbers, and of the answers to requests. */
export let language = "en";

/** What each language calls itself. */
export let languageNames: Record<string, string> = {};

const FIELD = /\{(\w+)(?::(,|or|and))?\}/g;
const BOT = "bot:";
const CHOICE_KEY = "outflank.language";

let catalogue: Record<string, string | Record<string, string>> = {};
let plurals = new Intl.PluralRules(language);

/** Fetch the catalogue. main.ts does so before it imports anything that has words. */
export async function loadWords() {
  languageNames = await (await fetch("messages/languages.json")).json();
  language = wantedLanguage();
  catalogue = await (await fetch(`messages/${language}.json`)).json();
  plurals = new Intl.PluralRules(language);
  document.documentElement.lang = language;
}

/**
 * Take up the language setting. The browser keeps a copy, since words are needed before settings.
 * @param choice A language, or "auto".
 */
export function followLanguage(choice: string) {
  withStorage(() => localStorage.setItem(CHOICE_KEY, choice));
  if (wantedLanguage() !== language) location.reload();
}

function wantedLanguage() {
  const chosen = withStorage(() => localStorage.getItem(CHOICE_KEY)) ?? "auto";
  const wanted = [chosen, ...navigator.languages].map((tag) => tag.split("-")[0]);
  return wanted.find((each) => each in languageNames) ?? "en";
}

/** Return a sentence: `t("play.to_move", { name })`. */
export function t(id: string, args: Record<string, Argument> = {}): string {
  return templateOf(id, args).replace(FIELD, (_, name, style) => word(args[name], style));
}

/** Return a sentence in pieces, for one whose arguments include an element, such as a link. */
export function tNodes<Part extends object>(id: string, args: Record<string, Argument | Part>) {
  const pieces = templateOf(id, args).split(/(\{[^}]+\})/);
  return pieces.map((piece) => {
    const [, name, style] = [...piece.matchAll(FIELD)][0] ?? [];
    const value = args[name];
    if (typeof value === "object" && !Array.isArray(value)) return value;
    return name ? word(value as Argument, style) : piece;
  });
}

/** Return the names in one area of the catalogue, in its order. */
export function idsUnder(area: string) {
  const ids = Object.keys(catalogue).filter((id) => id.startsWith(`${area}.`));
  return ids.map((id) => id.slice(area.length + 1));
}

/** Join whole sentences, leaving out any that is empty. */
export function sentences(...parts: (string | false | null | undefined)[]) {
  const [head = "", ...rest] = parts.flatMap((part) => (part ? [part] : []));
  return rest.reduce((first, second) => t("common.sentences", { first, second }), head);
}

/** Join short labels with commas, leaving out any that is empty. */
export function labels(...parts: (string | false | null | undefined)[]) {
  return parts.filter(Boolean).join(t("common.comma"));
}

/** Join facts that may have commas of their own, leaving out any that is empty. */
export function facts(...parts: (string | false | null | undefined)[]) {
  return parts.filter(Boolean).join(" · ");
}

/** Return "Black" or "White". */
export function sideName(color: string) {
  return t(`common.${color}`);
}

/** Return "black", "white" or "empty", as said of a disc or a square. */
export function colorName(color: string | null) {
  return t(`board.color.${color ?? "empty"}`);
}

/** Whether an opponent is one of the user's own programs. */
export function isBot(level: string) {
  return level.startsWith(BOT);
}

export function levelName(level: string) {
  return isBot(level) ? level.slice(BOT.length) : t(`game.level.${level}`);
}

/** @param seconds Since 1970. */
export function dateOf(
  seconds: number,
  options: Intl.DateTimeFormatOptions = { dateStyle: "medium" },
) {
  // The reader's own region decides the order of day and month, if it has this language.
  const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
  return new Date(seconds * 1000).toLocaleString(locale, options);
}

function templateOf(id: string, args: Record<string, unknown>) {
  const template = catalogue[id];
  if (template === undefined) throw new Error(`The catalogue has no ${id}`);
  if (typeof template === "string") return template;
  return template[plurals.select(Number(args.count))] ?? template.other;
}

function word(value: Argument, style: string | undefined): string {
  if (value === undefined) throw new Error("A sentence lacks an argument");
  if (!Array.isArray(value)) return style === "," ? value.toLocaleString(language) : String(value);
  if (!style || value.length < 2) return value.join(t("common.comma"));
  return t(`common.${style}`, { most: value.slice(0, -1), last: value[value.length - 1] });
}
