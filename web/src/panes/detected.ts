// Names the language that the moves were read in.
import { byId } from "../dom";
import type { Detection, Replay } from "../engine/protocol";
import { FIGURINES, nameInPageLanguage } from "../languages";
import { word } from "../words";
import { TIES } from "./messages";

const MOST_NAMES = 3;

export function showDetected(replay?: Replay, isAutomatic = true): void {
  const text = replay ? summary(replay, isAutomatic) : "";
  // A screen reader would repeat it on each keystroke.
  if (byId("detected").textContent !== text) byId("detected").textContent = text;
}

/** Letters and figurines both fit only where no piece was named. */
function showsLanguage({ languages }: Detection): boolean {
  return languages.length === 1 || !languages.includes(FIGURINES);
}

function summary(replay: Replay, isAutomatic: boolean): string {
  const { games, detections, diagnostics, question } = replay;
  const codes = diagnostics.map(({ code }) => code);
  if (codes.includes("no-moves") && !detections.length) return word("no-moves");
  if (!isAutomatic) return "";
  if (TIES.some((code) => codes.includes(code))) return word("tie");
  // The language that could not read the moves was only a fallback.
  if (question?.groups.length) return "";
  const tags = detections.length
    ? detections.filter(showsLanguage).flatMap(({ languages }) => languages.slice(0, 1))
    : games.filter(({ moves }) => moves.some(({ fen }) => fen)).map(({ language }) => language);
  const names = [...new Set(tags)].slice(0, MOST_NAMES).map(nameInPageLanguage);
  return names.length ? word("detected", { language: names.join(", ") }) : "";
}
