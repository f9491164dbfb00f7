// The keyboard. Keys are known by position, so a Chinese input method doesn't change them.

import { byId } from "./elements.js";

const ACTIONS = {
  KeyN: "nextUnmarked",
  KeyJ: "next",
  ArrowRight: "next",
  KeyK: "previous",
  ArrowLeft: "previous",
  BracketRight: "nextQuestion",
  BracketLeft: "previousQuestion",
  KeyF: "full",
  KeyA: "agree",
  KeyM: "typeMark",
  KeyC: "typeComment",
  KeyR: "rotate",
  KeyZ: "zoom",
  KeyU: "undo",
  Slash: "search",
};

export function listenToKeys(actions) {
  addEventListener("keydown", (event) => {
    if (event.isComposing || byId("keys").open || byId("desk").matches("[hidden], [inert]")) return;
    const isTyping = event.target.matches("textarea, input:not([type=checkbox])");
    const [name, number] = isTyping ? whileTyping(event) : otherwise(event);
    if (!name) return;
    event.preventDefault();
    actions[name](number);
  });
}

function whileTyping({ key, target, ctrlKey, metaKey }) {
  if (key === "Escape") return ["leaveBox"];
  if (key !== "Enter") return [];
  if (target.id === "search") return ["firstFound"];
  return target.id === "mark" || ctrlKey || metaKey ? ["nextUnmarked"] : [];
}

function otherwise({ code, key, target, shiftKey, ctrlKey, metaKey, altKey, repeat }) {
  const isScrolling = key.startsWith("Arrow") && target.matches(".viewport, pre, .math");
  if (ctrlKey || metaKey || altKey || isScrolling) return [];
  const digit = /^Digit(\d)$/.exec(code)?.[1] ?? /^\d$/.exec(key)?.[0];
  if (digit === undefined) return [ACTIONS[code]];
  if (repeat) return [];
  if (shiftKey) return ["reuse", Number(digit)];
  return digit === "0" ? ["zero"] : ["tick", Number(digit)];
}
