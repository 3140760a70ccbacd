// One process runs every test, so that they share one server and one browser.

import "./answers.js";
import "./links.js";
import "./limits.js";
import "./modules.js";
import "./play.js";
