// The data that livebook.cell and livebook.work write, and what the page stores for a reader.

type Source = {
  /** The cell's place in its notebook. */
  index: number;
  source: string;
  /** What the page calls it. */
  name: string;
  /** The places of the cells that its stored output came from. */
  needs: number[];
  /** Its text in earlier editions. */
  formerly?: string[];
  /** The label of the exercise that it answers or checks. */
  exercise?: string;
};
type Output = { cell: number } & (
  | { kind: "start"; content: number[] }
  | { kind: "text" | "passed" | "warning" | "error"; content: string }
  | { kind: "figure"; content: Description }
);
type Identity = { original: string; nth: number; of: number };
type Edit = Identity & {
  edited: string;
  /** The last code that passed the check of the cell's exercise. */
  passed?: { exercise: string; code: string };
  /** In the cell's history, and not in its editor. */
  spare?: boolean;
  /** Among the earlier versions, and not waiting for the reader's choice. */
  folded?: boolean;
  kept?: Kept;
};
/** How a version came into a history, when, and through which imported file. */
type Kept = {
  why: "edit" | "replaced" | "reset" | "swap" | "tab" | "import" | "full" | "discard";
  when: string;
  file?: string;
};
/** Chromium's additions, which TypeScript does not declare. */
declare function showSaveFilePicker(options: {
  suggestedName: string;
}): Promise<FileSystemFileHandle>;
interface FileSystemFileHandle {
  queryPermission(options: { mode: "readwrite" }): Promise<PermissionState>;
  requestPermission(options: { mode: "readwrite" }): Promise<PermissionState>;
}
type Book = {
  /** This page's name, and, if it has cells, the paths of its notebook and the package's wheel. */
  name: string;
  notebook: string;
  wheel: string;
  /** The page that links to the newest wheel. */
  wheels: string;
  /** The list of all its questions. */
  questions: string;
  /** Whether the course leaves chapters out. */
  hasRest?: boolean;
  /** For each page with cells, the numbers of its code exercises by their labels. */
  chapters: Record<string, Record<string, string>>;
};
