// While the page is still on its way: fetch its frames and scripts, and then, if the address
// leads to a figure, start Python.

import { arrived } from "../figure/frames.js";
import { page, python } from "./page.js";

await Promise.all([arrived, import("../figure/figure.js")]);
if (Object.hasOwn(page.frames, location.hash.slice(1))) python.start();
