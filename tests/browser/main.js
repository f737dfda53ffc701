// A host's tests run in this one process, so that they can share a browser.

import { SITE } from "./site.js";

const ON_BOTH = ["play", "openings", "study", "played", "files", "share", "lifetime", "room"];
const ON_ONE = SITE ? ["site"] : ["server", "explorer", "review", "match"];

await Promise.all([...ON_BOTH, ...ON_ONE].map((name) => import(`./${name}.test.js`)));
