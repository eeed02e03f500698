// Which form each kind of question gets.

import { ChoiceForm } from "./choice.js";
import { GoalForm } from "./goal.js";
import { OrderForm } from "./order.js";
import { awaitTrial } from "./prediction.js";
import { Question } from "./question.js";
import { TypedForm } from "./typed.js";
import { WrittenForm } from "./written.js";

/** @type {Record<string, new (question: Question) => Form>} */
const FORMS = {
  choice: ChoiceForm,
  typed: TypedForm,
  order: OrderForm,
  goal: GoalForm,
  written: WrittenForm,
};

/**
 * @param {HTMLElement} element  as markup.py wrote it
 * @param {boolean} afresh  whether to ask it again, as if it had no answer
 */
export function ask(element, afresh = false) {
  const question = new Question(element, afresh);
  if (question.isWithheld && question.kind === "goal") return; // it has no input to save
  if (question.isPrediction) awaitTrial(question);
  question.start(new FORMS[question.kind](question));
}
