// Getting from one frame to the next.

/** Give `old` the children of `next`, touching only what differs. That is quick, and keeps scrolls. */
function patch(old, next) {
  let kept = old.firstChild;
  let node = next.firstChild;
  while (kept || node) {
    const nextKept = kept?.nextSibling;
    const nextNode = node?.nextSibling;
    if (!node) kept.remove();
    else if (!kept) old.append(node);
    else if (!kept.isEqualNode(node)) makeLike(kept, node);
    kept = nextKept;
    node = nextNode;
  }
}

function makeLike(kept, node) {
  if (kept.nodeName !== node.nodeName) kept.replaceWith(node);
  else if (kept.nodeType !== Node.ELEMENT_NODE) kept.data = node.data;
  else {
    const names = node.getAttributeNames();
    for (const name of kept.getAttributeNames())
      if (!names.includes(name)) kept.removeAttribute(name);
    for (const name of names) {
      const value = node.getAttribute(name);
      if (kept.getAttribute(name) !== value) kept.setAttribute(name, value);
    }
    patch(kept, node);
  }
}

const GLIDE = { duration: 450, easing: "cubic-bezier(.3,.6,.3,1)" };

/**
 * Slides each named mark from where it was, and fades a new one in. It remembers the places,
 * because measuring them just before a move would make the browser lay out the page twice.
 */
class Glider {
  places = new Map(); // for each name: where the mark rests, and how far from there it set off
  animations = [];
  constructor(root) {
    this.root = root;
  }

  /** Stop the marks, and note where each is within the explorer. Gives the marks. */
  measure() {
    this.animations.splice(0).forEach((animation) => animation.cancel());
    const marks = [...this.root.querySelectorAll("[data-name]")];
    const origin = this.root.getBoundingClientRect();
    this.places = new Map();
    for (const mark of marks) {
      const { x, y, width, height } = mark.getBoundingClientRect();
      const scrolled = mark.ownerSVGElement.parentNode.scrollLeft;
      const at = [x + width / 2 - origin.x + scrolled, y + height / 2 - origin.y];
      this.places.set(mark.dataset.name, { at, by: [0, 0], scale: scaleAt(mark) });
    }
    return marks;
  }

  /** Call it once a new frame is in the page. A mark that was still on its way goes on from there. */
  glide() {
    const toGo = 1 - (this.animations[0]?.effect.getComputedTiming().progress ?? 1);
    const before = this.places;
    const marks = this.measure();
    if (!before.size || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const mark of marks) {
      const [was, now] = [before, this.places].map((places) => places.get(mark.dataset.name));
      if (!was) {
        this.animations.push(mark.animate({ opacity: [0, 1] }, GLIDE));
        continue;
      }
      now.by = now.at.map((at, i) => was.at[i] + toGo * was.by[i] - at);
      const outer = mark.parentNode.closest("[data-name]"); // it carries this mark along
      const carried = this.places.get(outer?.dataset.name)?.by ?? [0, 0];
      const [x, y] = now.by.map((gap, i) => (gap - carried[i]) / now.scale);
      if (Math.hypot(x, y) < 0.5) continue;
      this.animations.push(mark.animate({ translate: [`${x}px ${y}px`, "0 0"] }, GLIDE));
    }
  }
}

/** Pixels to a unit of the drawing. */
const scaleAt = (mark) => mark.parentNode.getScreenCTM()?.a;
