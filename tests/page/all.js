// Every test in one process, so that the browser starts once.

import "./page.test.js";
import "./web.test.js";
import "./leading.test.js";
import "./keeping.test.js";
