// A double click acts once. The session answers the first click long before the second comes, so the second
// would be a true answer to the next view, in which other things stand under the pointer.

/** Where a second click is meant: it selects a word, steps on, or confirms a touch. */
const REPEATABLE = "input, textarea, select, label, summary, .stepper, .aiming";

addEventListener(
  "click",
  (event) => {
    if (event.detail !== 2 || (event.target instanceof Element && event.target.closest(REPEATABLE))) return;
    event.stopPropagation();
    event.preventDefault();
  },
  { capture: true },
);
