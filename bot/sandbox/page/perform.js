// An action that the bot answers, perhaps with a form or a problem.

import { awaitingAnswer } from "./chat.js";
import { ask } from "./dialogs.js";
import { byId } from "./dom.js";
import { act, go } from "./world.js";

const PROBLEM_MS = 6000;
let hiding;

/** Rejects if the sandbox refuses it. */
export async function attempt(verb, details) {
  const answer = await awaitingAnswer(act(verb, details));
  if (answer.go) go(answer.go);
  if (answer.form) ask(answer.form, (answers) => attempt("submit", { form: answer.form.id, answers }));
}

/** Shows a refusal above the message box. Resolves to whether it went through. */
export function perform(verb, details) {
  return attempt(verb, details).then(() => true, complain);
}

export function complain({ message }) {
  const problem = byId("problem");
  [problem.textContent, problem.hidden] = [message, false];
  clearTimeout(hiding);
  hiding = setTimeout(() => (problem.hidden = true), PROBLEM_MS);
  return false;
}
