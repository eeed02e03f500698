// The data that livebook.worker.describe and livebook.site.pages write.

declare module "d3-array" {
  function ticks(start: number, stop: number, count: number): number[];
  function cumsum(values: number[]): Float64Array;
  function bisectLeft(sorted: number[], value: number): number;
  function bisectRight(sorted: number[], value: number): number;
  function least<T>(values: T[], size: (value: T) => number): T;
  function group<T, Key>(values: T[], key: (value: T) => Key): Map<Key, T[]>;
}

/** From Python, bytes in base 64; from the build, the steps between values, as thinning.py has them. */
type Packed = { shape: number[] } & (
  { float64: string } | { steps: number[]; unit: number } | { steps: number[]; digits: number }
);
type Pair = [number, number];
type Styled = {
  x: Packed;
  y: Packed;
  color: string;
  opacity: number;
  label: string;
  name: string | null;
};
type Mark = Styled &
  (
    | { kind: "line"; width: number; dash: "solid" | "dashed" | "dotted"; breaks: number[] }
    | { kind: "region"; breaks: number[] }
    | {
        kind: "points";
        shape: "circle" | "triangle" | "square" | "cross";
        filled: boolean;
        row: boolean;
        size: number;
      }
    | { kind: "bars"; width: number; base: number }
    | { kind: "text"; text: string; anchor: string }
  );
type Field = {
  kind: "field";
  values: Packed;
  x: Pair;
  y: Pair;
  limit: number;
  label: string;
  name: string | null;
};
type Axis = {
  label: string;
  low: number;
  high: number;
  log: boolean;
  ticks: [number, string][] | null;
};
type Panel = { marks: (Mark | Field)[]; x: Axis; y: Axis; title: string; equal: boolean };
type Scene = { panels: Panel[]; readout: string; description: string };
type Drawing = { scene: Scene; warnings: string[] };
/** A figure's frames. Their panels hold places in `marks`, since many marks never change. */
type FrameFile = {
  marks: (Mark | Field)[];
  frames: {
    /** The controls that are not at their defaults. */
    moved: Values;
    panels: (Omit<Panel, "marks"> & { marks: number[] })[];
    readout: string;
    description: string;
    warnings: string[];
  }[];
};
/** From a panel's units to pixels. */
type Scales = { x(value: number): number; y(value: number): number };

type Named = { name: string; label: string };
type Slider = Named & {
  kind: "slider";
  low: number;
  high: number;
  default: number;
  log: boolean;
  step: number | null;
  whole: boolean;
  /** The only values that it takes, if it lists them. */
  stops: number[] | null;
  /** The values on which a drag rests: round ones, and those that the text names. */
  round: number[];
};
type Choice = Named & { kind: "choice"; options: string[]; default: string };
type Word = Named & { kind: "word"; default: string; longest: number };
type Handles = Named & {
  kind: "handles";
  default: Pair[];
  x: Pair;
  y: Pair;
  count: Pair | null;
  panel: number;
};
type Control = Slider | Choice | Word | Handles;
type Value = number | string | Pair[];
type Values = Record<string, Value>;
/** A control on the page. `set` does not announce the change. */
type Input = { element: HTMLElement; get(): Value; set(value: any): void };

/** Python finds a figure by importing it, or as the nth that the last of some cells shows. */
type Origin = { address: string } | { cells: Source[]; nth: number };
type Description = {
  name: string;
  caption: string;
  address: string | null;
  controls: Control[];
  scene: Scene;
  cell: number;
  nth: number;
  /** The figure's name in links; only the book's own figures have one. */
  key?: string;
  /** Its file in `Page.frames`, and the moved controls of each frame. */
  frames?: { anchor: string; settings: Values[] };
};
type Runtime = { pyodide: string; archives: string[]; stdlib: string; size: number };
type Page = {
  root: string;
  name: string;
  cells: Source[];
  frames: Record<string, string>;
  python: Runtime;
};
