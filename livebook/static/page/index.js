// On every page: what a keyboard and a screen reader need of the text and of the theme.

import { nameFormulas } from "../text/spoken.js";
import { giveTabStops } from "./scrollers.js";
import { mendTheme } from "./theme.js";

nameFormulas(document);
giveTabStops(document);
// The theme's own scripts make some of its buttons.
if (document.readyState === "complete") mendTheme();
else addEventListener("load", mendTheme);
