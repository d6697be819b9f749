// Makes the parts of the game screen fit their places. The root keeps the result, as it outlasts each drawing.

const SMALLEST_ZOOM = 0.7;
const SMALLEST_WITH_TEXTS = 0.85;
const STEP = 0.04;

/** Without `afresh` things only shrink, so that the board does not jump from move to move. */
export function fit(root, afresh) {
  const overflows = (selector) =>
    [...root.querySelectorAll(selector)].some((each) => each.scrollHeight > each.clientHeight + 1);

  /** Scale down until nothing is out of sight. False if that is not enough. */
  function shrink(selector, property, smallest) {
    let zoom = Number(root.style.getPropertyValue(property)) || 1;
    while (zoom > smallest && overflows(selector)) root.style.setProperty(property, (zoom -= STEP));
    return !overflows(selector);
  }

  if (afresh) {
    for (const property of ["--mats-zoom", "--boxes-zoom"]) root.style.removeProperty(property);
    root.classList.remove("brief-mats");
  }
  root.classList.remove("brief-shelf");
  root.classList.toggle("brief-shelf", overflows(".shelf"));
  if (!root.matches(".brief-mats") && !shrink(".holdings", "--mats-zoom", SMALLEST_WITH_TEXTS)) {
    root.classList.add("brief-mats");
    root.style.removeProperty("--mats-zoom");
  }
  shrink(".holdings", "--mats-zoom", SMALLEST_ZOOM);
  shrink(".boxes", "--boxes-zoom", SMALLEST_ZOOM);
  root.style.setProperty("--prompt-top", `${root.querySelector(".prompt").getBoundingClientRect().top}px`);
}
