// Brings an answer file's work into the page. It replaces nothing without asking.

// Each box that the file would change, and whether that would replace work.
function differences(question, { parts = {}, text, code }) {
  const typed = new Map(Object.entries(parts));
  const boxes = question.parts.map((box) => [box.path, box.text, typed.get(box.part.name)]);
  boxes.push([question.textPath, question.text, text]);
  const { codeBox, number } = question;
  if (codeBox) boxes.push([codeBox.path, codeBox.isAnswered ? codeBox.code : "", code]);
  return boxes
    .filter(([, here, value]) => !isBlank(value) && value !== here)
    .map(([path, here, value]) => ({ number, path, value, clashes: !isBlank(here) }));
}

function askWhichToKeep(clashes, saved, work) {
  const changed = Math.max(...clashes.map(({ path }) => work.changedAt(path)));
  const times = { saved: shownTime(saved), changed: shownTime(changed) };
  const lines = [
    ...new Set(clashes.map((clash) => say("conflictIn", clash))),
    say(saved < changed ? "fileIsOlder" : "fileIsNewer", times),
    say("eitherWay"),
  ];
  return ask("conflictTitle", lines, ["keepMine", "useFile", "cancel"]);
}

// Gives the name of a sentence that says what happened.
async function loadAnswerFile(file, student, questions, work) {
  const { saved, answers } = await readAnswerFile(file, student);
  await work.catchUp();
  const pairs = questions.map((question) => [question, answers.get(question.id) ?? {}]);
  const changes = pairs.flatMap((pair) => differences(...pair));
  const clashes = changes.filter((change) => change.clashes);
  const choice = clashes.length ? await askWhichToKeep(clashes, saved, work) : "useFile";
  if (!["keepMine", "useFile"].includes(choice)) return "notLoaded";

  for (const { path, value, clashes } of changes) {
    if (!clashes || choice === "useFile") work.set(path, value, Math.min(saved, Date.now()));
  }
  for (const [{ id, codeBox }, { pictures = [], run }] of pairs) {
    for (const picture of pictures) work.addPicture(id, picture);
    if (run && codeBox?.needsRun && run.code === codeBox.code) {
      // The file does not say whether a run was stopped by hand, so a failed one is tried again.
      const isProvisional = run.result.startsWith('{"error"');
      work.set(codeBox.runPath, { code: run.code, result: run.result, isProvisional });
    }
  }
  return choice === "useFile" ? "loaded" : "loadedBlanks";
}
