// Say whether everything is saved, and what to do if it is not.

import { button, byId, element, fill, setText } from "./elements.js";
import { gradebook } from "./gradebook.js";
import { words } from "./words.js";

export function drawNotices() {
  const { failure, unsent, news } = gradebook;
  const stuck = news.waiting + (failure ? unsent.length : 0) + news.conflicts.length;
  const usual = unsent.length ? words.saving : words.saved;
  setText(byId("saving"), stuck ? words.unsaved(stuck) : usual);
  say(byId("problem"), failure ? aboutFailure(failure, unsent) : aboutProblem(news.problem));
  const present = news.conflicts.map((change) => gradebook.cell(change)?.mark);
  fill(byId("conflicts"), [news.conflicts, present], () => news.conflicts.map(conflict));
}

export function say(target, text) {
  fill(target, text, () => (text ? [element("p", {}, text)] : []));
}

const aboutProblem = (problem) => problem && words.keptByCommand(problem);

function aboutFailure({ kind, message }, unsent) {
  const cause = kind === "refused" ? words.refused(message) : words[kind];
  return unsent.length ? `${cause} ${words.keptByBrowser(unsent.map(words.unsent))}` : cause;
}

function conflict(change) {
  const cell = gradebook.cell(change);
  const who = words.who(gradebook.rows.get(change.student));
  const { title } = gradebook.exercise(change.exercise);
  const describe = cell?.ref === change.ref ? words.conflict : words.answerChanged;
  const useMine = () => {
    gradebook.set(change, cell.ref, change.after);
    gradebook.settle(change);
  };
  return element(
    "p",
    {},
    describe(who, title, change.after, cell?.mark),
    ...(cell ? [button(useMine, words.useMine)] : []),
    button(() => gradebook.settle(change), words.leaveIt),
  );
}
