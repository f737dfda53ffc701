// Every test runs in this one process, so that they can share a browser.

import "./review.test.js";
import "./match.test.js";
