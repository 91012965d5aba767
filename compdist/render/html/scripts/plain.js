// A page that has no script of its own.

import { unfoldForPrinting } from "./print.js";

unfoldForPrinting();
