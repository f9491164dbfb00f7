// Asks a question, and gives the name of the chosen sentence, or "" on Escape.
function ask(title, lines, choices) {
  const dialog = find("dialog");
  const button = (value) => element("button", { value }, say(value));
  find("h2", dialog).textContent = say(title);
  find(".lines", dialog).replaceChildren(...lines.map((line) => element("p", {}, line)));
  find("form", dialog).replaceChildren(...choices.map(button));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}
