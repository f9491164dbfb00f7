export const byId = (id) => document.getElementById(id);

/** A string among the children stays text. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (onclick, ...children) => element("button", { onclick }, ...children);

/** Leaves equal text alone, so that a screen reader doesn't say it again. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Builds the children only if `about` has changed, so that no button vanishes under a click. */
export function fill(target, about, build) {
  const signature = JSON.stringify(about);
  if (target.signature !== signature) target.replaceChildren(...build());
  target.signature = signature;
}
