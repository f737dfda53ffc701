// What leaves the page: files, and text for the clipboard.

import { html } from "../../web/dom.js";
import { notify } from "./notice.js";

const LETTERS_QUOTED = 60;

/**
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/**
 * Returns whether the browser allowed it.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return false;
  }
  notify(`Copied: ${text.length > LETTERS_QUOTED ? `${text.slice(0, LETTERS_QUOTED)}…` : text}`);
  return true;
}
