// The data that livebook.offline writes, and what the service worker tells a page.

type SiteFile = {
  path: string;
  /** What pages put after the path. */
  query: string;
  /** Its address in the cache, from the book's root. No other content has the same one. */
  key: string;
  size: number;
  sha256: string;
};
type Edition = {
  /** It changes when any file does. */
  name: string;
  files: SiteFile[];
  /** The places in `files` of each page and of all that it needs. */
  pages: Record<string, number[]>;
  /** As HTML, in the book's order. */
  titles: Record<string, string>;
};
type Holdings = {
  /** The name of the worker's edition. */
  edition: string;
  /** How much of it is saved, if the page that asks is. */
  saved?: "page" | "book";
  /** Whether no other tab has the book open. */
  alone: boolean;
};
