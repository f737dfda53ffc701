// Every test runs in this one process, so that they can share a browser.

import "./play.test.js";
import "./openings.test.js";
import "./study.test.js";
import "./explorer.test.js";
import "./played.test.js";
import "./files.test.js";
import "./lifetime.test.js";
import "./room.test.js";
import "./review.test.js";
import "./match.test.js";
