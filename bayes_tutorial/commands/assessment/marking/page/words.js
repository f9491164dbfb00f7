// Everything that the scripts say. The fixed words are in index.html.

const number = (points) => (points === null ? "–" : String(points));
const quoted = (mark) =>
  (mark.points === null ? "no mark" : `the mark ${mark.points}`) +
  (mark.comment ? ` and the comment “${mark.comment}”` : "");

export const words = {
  title: (course) => `Marking: ${course}`,
  who: (row) => `${row.id} ${row.name}`.trim(),
  exercise: (name, waiting) => (waiting ? `${name} (${waiting} to mark)` : name),
  numbered: (position, title) => `${position}. ${title}`,
  student: (who, points, awaits) => `${awaits ? "●" : number(points)}\u2002${who}`,
  standing: (name, points, awaits) => `${name}: ${awaits ? "●" : number(points)}`,
  question: (position) => `Q${position}`,
  total: (points) => `Total: ${number(points)}`,
  progress: (waiting, listed) =>
    listed ? `Still to mark: ${waiting} of ${listed}.` : "No answer here needs a marker.",
  allMarked: "No answer is waiting for a mark. Press Finish to write the grades.",
  onlyThisOne: "This is the only answer that still waits for a mark.",
  outOf: (most) => `/ ${most}`,
  awaits: "This answer is waiting for a mark.",
  optional: "A mark is optional here.",
  automatic: (points) => `The automatic score is ${points}. A mark replaces it.`,
  toConfirm: (points) => `The automatic score is ${points}. Agree with it, or give a mark.`,
  notTheSum: (sum) => `The mark counts, although the ticked items add up to ${sum}.`,
  badMark: (most) => `That is not saved. Type one number from 0 to ${most}, or press Esc.`,
  rotate: "Rotate",
  zoomIn: "Zoom in",
  zoomOut: "Zoom out",
  brokenPicture: "This picture is damaged, and can't be shown.",
  noSheet: "This answer could not be loaded. Reload the page to try again.",

  saved: "All saved",
  saving: "Saving…",
  unsaved: (count) => `Not in marks.csv: ${count}`,
  keptByCommand: (problem) =>
    `${problem} Until then your marks are kept in another file, and you can go on marking.`,
  refused: (problem) => `Your latest marks are not saved. ${problem}`,
  unreachable:
    "The command has stopped, so nothing can be saved. Run bayes-tutorial mark again, and " +
    "go on in the tab that it opens.",
  forbidden:
    "This tab does not have the current address. Open the whole address that " +
    "bayes-tutorial mark printed.",
  keptByBrowser: (marks) => `This browser is keeping these for it: ${marks.join("; ")}.`,
  unsent: (change) => `${change.student}, ${change.exercise}, ${quoted(change.after)}`,
  conflict: (who, title, mine, theirs) =>
    `For ${who} in “${title}” you gave ${quoted(mine)}, but marks.csv was changed elsewhere, ` +
    `and has ${quoted(theirs)}.`,
  answerChanged: (who, title, mine) =>
    `For ${who} in “${title}” you gave ${quoted(mine)}, but the answer has changed since.`,
  useMine: "Use mine",
  leaveIt: "Leave it as it is",
  updating: "The grades and the feedback are being written…",
  notUpdated: "The grades were not written, since some marks are not saved.",
  finished: (outcome) => `${outcome} You can close this tab.`,
};
