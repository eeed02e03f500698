// The data that livebook.question writes, and what the page stores of a reader's answers.

type Variable = { name: string; low: number; high: number; whole: boolean };
type ChoiceKey = { right: boolean[] };
/** The right value comes first, and then the known mistakes. */
type TypedKey = { values: string[]; variables: Variable[] };
/** For each step, those that it needs, or null if it is false; and the answer's order of them. */
type OrderKey = { needs: (number[] | null)[]; listed: number[] };
/** The Python that judges it. */
type GoalKey = { test: string };
type WrittenKey = { points: number };
type Key = ChoiceKey & TypedKey & OrderKey & GoalKey & WrittenKey;
/** `stamp` changes with the key. `figure` is the anchor of a goal's or a prediction's figure. */
type Asking = { name: string; called: string; key: Key; stamp: string; figure: string };

type Entry = {
  name: string;
  kind: string;
  stamp: string;
  called: string;
  title: string;
  /** The label of the exercise that it is a part of, if any. */
  exercise: string;
  /** The anchor and the title of the passage that explains it. */
  passage: [string, string];
};
type Chapter = { page: string; title: string; questions: Entry[]; leftOut?: boolean };

type State = "open" | "committed" | "right" | "wrong" | "shown";
/** What a reader has put in: typed or written `text`, and the `places` that are ticked. */
type Given = { text?: string; places?: number[] };
type Answer = Given & {
  stamp: string;
  state: State;
  /** The input has changed since `state` was found. */
  changed?: boolean;
  /** It is due for review. */
  missed?: boolean;
  when: string;
};
type Words = (Node | string)[];
/** With no `state`, the answer is marked neither right nor wrong. */
type Verdict = { state?: "right" | "wrong"; words: Words };
/** The inputs of one kind of question. */
interface Form {
  given: Given;
  judge(): Verdict | Promise<Verdict>;
}
