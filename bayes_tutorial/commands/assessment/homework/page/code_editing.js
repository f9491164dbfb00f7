// Indenting and wrapping in a plain text area. Tab is left alone, so that it still moves the focus.
const INDENT = "    ";

function replaceSelection(area, text) {
  // Only execCommand keeps the browser's undo history.
  if (document.execCommand(text ? "insertText" : "delete", false, text)) return;
  area.setRangeText(text, area.selectionStart, area.selectionEnd, "end");
  area.dispatchEvent(new Event("input"));
}

const lineStart = (text, place) => text.slice(0, place).lastIndexOf("\n") + 1;

function shiftLines(area, inwards) {
  const { value, selectionStart: start, selectionEnd: end } = area;
  const from = lineStart(value, start);
  const to = `${value}\n`.indexOf("\n", Math.max(start, end - 1));
  const lines = value.slice(from, to);
  const shifted = inwards ? lines.replace(/^/gm, INDENT) : lines.replace(/^( {1,4}|\t)/gm, "");
  area.focus();
  if (shifted === lines) return;
  area.setSelectionRange(from, to);
  replaceSelection(area, shifted);
  const caret = Math.max(from, end + shifted.length - lines.length);
  area.setSelectionRange(start === end ? caret : from, caret);
}

function toggleWrapping(area, button) {
  const wraps = area.wrap === "off";
  area.wrap = wraps ? "soft" : "off";
  button.setAttribute("aria-pressed", wraps);
}

function indentNewLines(area) {
  area.addEventListener("input", (event) => {
    if (event.inputType !== "insertLineBreak" || event.isComposing) return;
    const end = area.selectionStart - 1;
    const line = area.value.slice(lineStart(area.value, end), end);
    const indent = line.match(/^[ \t]*/)[0] + (/:\s*$/.test(line) ? INDENT : "");
    if (indent) replaceSelection(area, indent);
  });
}
