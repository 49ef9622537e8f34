/** A page in another site's frame, and the code that puts it there. */

import { copyInto } from "./ui/copy.js";
import { button, html, part } from "./ui/dom.js";

const { dataset } = document.documentElement;

export const embedded = "embedded" in dataset;

/** What follows the # in a frame's link to the full page. */
export const fullPage = { fragment: () => location.hash };

if (embedded) {
  // That changes with no event, so the link catches up just before it is used.
  const link = part(document, "full-page", HTMLAnchorElement);
  for (const event of ["pointerdown", "focus", "click"]) {
    link.addEventListener(event, () => {
      link.hash = fullPage.fragment();
    });
  }
}

/**
 * A button that copies the code for a frame, to go after a link that has been shared.
 * @param {HTMLElement} line where it says so
 * @param {string} link to a page that can be embedded
 */
export function embedButton(line, link, height = 640) {
  const { origin, pathname, hash } = new URL(link);
  const page = pathname.slice(dataset.root?.length);
  const frame = html("iframe", {
    src: `${origin}${dataset.root}/embed${page}${hash}`,
    title: document.title,
    width: "100%",
    height,
    loading: "lazy",
    allow: "fullscreen",
  });
  return button("Embed it in a page", () => copyInto(line, "Code", frame.outerHTML));
}
