// The package's messages, each with the buttons that find its move and settle it.
import { isFragment } from "../board/tree";
import { directionOf, marked, wholeWords } from "../direction";
import { announce, button, byId, element } from "../dom";
import type { Diagnostic, Messages, Question, Replay } from "../engine/protocol";
import { forPage, namesLanguages, withLanguageNames } from "../flags";
import { nameInPageLanguage } from "../languages";
import { word } from "../words";
import { setSource } from "./choices";
import { currentSource, replaceToken, selectToken } from "./input";

const MOST_SHOWN = 20;
const NAMES_ON_A_BUTTON = 4;
const EXCERPT_RADIUS = 24;
/** Translating does not replay, so it misses these or has no suggestions for them. */
const FOUND_ON_A_BOARD = ["illegal", "ambiguous", "unreadable", "bad-fen", "unknown-variant"];
export const TIES = ["language-tie", "english-assumed"];

const placeOf = ({ file, line, column }: Diagnostic) => `${file}:${line}:${column}`;

export function showMessages(translation?: Messages, replay?: Replay): void {
  const faults = replay ? faultsOf(replay) : [];
  const places = new Set(faults.map(placeOf));
  const { diagnostics = [], count = 0 } = translation ?? {};
  const all = diagnostics
    .filter((found) => found.code === "language-tie" || !places.has(placeOf(found)))
    .concat(faults)
    .sort((one, other) => one.line - other.line || one.column - other.column);
  const shown = all.slice(0, MOST_SHOWN);
  const more = all.length - shown.length + count - diagnostics.length;

  byId("messages").hidden = !shown.length;
  byId("message-list").replaceChildren(...shown.map((found) => item(found, replay?.question)));
  byId("more-messages").textContent = more ? word("more", { count: more }) : "";
  if (replay && shown[0]) announce(byId("message-list").querySelector("p")?.textContent ?? "");
}

function faultsOf({ diagnostics, games, question }: Replay): Diagnostic[] {
  const foreign = diagnostics.filter(namesLanguages);
  // Legal moves are no help where the game is in another language, as they are for a misprint.
  const isInOtherLanguage = (found: Diagnostic) =>
    foreign.includes(found) &&
    (question?.groups.length || foreign.some((one) => one !== found && one.game === found.game));
  return diagnostics.filter((found) => {
    const game = games[found.game - 1];
    const isGuess = (game && isFragment(game)) || isInOtherLanguage(found);
    return FOUND_ON_A_BOARD.includes(found.code) && !isGuess;
  });
}

function item(found: Diagnostic, question?: Question | null): HTMLElement {
  const isEditable = typeof currentSource() === "string";
  const isTie = TIES.includes(found.code);
  const isAsked = found.code === question?.code && (isTie || namesLanguages(found));
  const groups = isAsked ? question.groups : [];
  const severity = element("strong", "severity", word(found.severity));
  const controls = element("div", "actions");
  if (found.line) controls.append(place(found, isEditable));
  if (isEditable) controls.append(...found.suggestions.map((move) => suggestion(found, move)));
  controls.append(...groups.map((group) => reading(group, isTie)));
  const text = namesLanguages(found) ? withLanguageNames(found.message) : found.message;
  const advised = wholeWords(forPage(text, isTie && !groups.length));
  const made = element("li", found.severity, element("p", "", severity, " ", advised), controls);
  made.classList.toggle("refusal", found.code === "input");
  return made;
}

function place(found: Diagnostic, isEditable: boolean): HTMLElement {
  const characters = [...found.excerpt];
  const start = found.excerpt_offset;
  const end = start + [...found.token].length;
  const cut = (from: number, to: number) => characters.slice(Math.max(0, from), to).join("");
  const before = (start > EXCERPT_RADIUS ? "…" : "") + cut(start - EXCERPT_RADIUS, start);
  const after = cut(end, end + EXCERPT_RADIUS) + (characters[end + EXCERPT_RADIUS] ? "…" : "");
  const token = { start: before.length, text: cut(start, end) };
  const excerpt = element("code", "", marked(before + token.text + after, [token]));
  excerpt.dir = directionOf(found.excerpt);
  const line = `${word("line", { line: found.line })} `;
  return isEditable
    ? button("place", () => selectToken(found), line, excerpt)
    : element("span", "place", `${found.file} · ${line}`, excerpt);
}

function suggestion(found: Diagnostic, move: string): HTMLElement {
  const made = button("fix", () => replaceToken(found, move), "→ ", wholeWords(move));
  made.title = word("replace", { move });
  made.setAttribute("aria-label", made.title);
  return made;
}

/** The languages of a group read these moves alike, so its first stands for them all. */
function reading(group: string[], isTie: boolean): HTMLElement {
  const names = group.slice(0, NAMES_ON_A_BUTTON).map(nameInPageLanguage).join(", ");
  const choose = () => {
    setSource(group[0] ?? "");
    byId("source").dispatchEvent(new Event("change"));
    byId("output").focus();
  };
  const language = group.length > NAMES_ON_A_BUTTON ? `${names}…` : names;
  return button("fix", choose, isTie ? language : word("read-as", { language }));
}
