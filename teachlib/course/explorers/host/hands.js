// What mouse, finger and keyboard do to the marks of a picture.

const MARKS = "[data-sets], [data-to], [data-tracks]";
const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -1e9, End: 1e9 };

function followPointer({ canvas, glider }, set, take, focus) {
  let hand; // what a press is doing: { move(event), end(event, cancelled) }
  let dropped = -Infinity;
  const press = ({ dataset }) =>
    set(dataset.sets ? JSON.parse(dataset.sets) : JSON.parse(dataset.to)[0][1]);

  function slide(mark, start) {
    const tracks = JSON.parse(mark.dataset.tracks);
    const which = [...canvas.querySelectorAll("svg")].indexOf(mark.closest("svg"));
    const move = (event) => {
      const drawing = canvas.querySelectorAll("svg")[which]; // a frame may replace it
      if (!drawing) return;
      const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(
        drawing.getScreenCTM().inverse(),
      );
      const valueOn = ({ axis, stops }) => nearest(stops, ([at]) => at - point[axis])[1];
      set(Object.fromEntries(tracks.map((track) => [track.control, valueOn(track)])));
    };
    take(tracks[0].control);
    if (mark.hasAttribute("tabindex")) focusMark(mark);
    else focus(tracks[0].control);
    // A finger may only be scrolling the page. Wait until it goes sideways, or lifts.
    let sure = start.pointerType !== "touch" || mark.dataset.axes !== "x";
    const moveIfSure = (event) => {
      sure ||=
        Math.abs(event.clientX - start.clientX) > 4 + Math.abs(event.clientY - start.clientY);
      if (sure) move(event);
    };
    moveIfSure(start);
    return { move: moveIfSure, end: (event, cancelled) => cancelled || move(event) };
  }

  function carry(mark, start) {
    const to = new Map(JSON.parse(mark.dataset.to));
    const places = [...canvas.querySelectorAll("[data-place]")].filter((place) =>
      to.has(place.dataset.place),
    );
    const scale = scaleAt(mark);
    let over, far;
    focusMark(mark);
    const move = ({ clientX: x, clientY: y }) => {
      far ||= Math.hypot(x - start.clientX, y - start.clientY) > 6;
      mark.style.translate = `${(x - start.clientX) / scale}px ${(y - start.clientY) / scale}px`;
      over = places.find((place) => {
        const box = place.getBoundingClientRect();
        return box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
      });
      places.forEach((place) => place.classList.toggle("tl-over", place === over));
    };
    const end = (event, cancelled) => {
      if (!cancelled && !far) press(mark);
      else if (!cancelled && over) {
        glider.measure(); // so that it glides from where it was dropped
        set(to.get(over.dataset.place));
      }
      mark.style.translate = "";
      over?.classList.remove("tl-over");
    };
    return { move, end };
  }

  canvas.onpointerdown = (event) => {
    const mark = event.target.closest(MARKS);
    if (!mark || mark.dataset.sets || event.button || !event.isPrimary) return;
    event.preventDefault();
    canvas.setPointerCapture(event.pointerId);
    hand = (mark.dataset.tracks ? slide : carry)(mark, event);
  };
  // Browsers ignore touch-action inside a drawing, so this is how a mark keeps a finger from scrolling.
  const keepFinger = (event) =>
    event.target.closest(MARKS)?.matches("[data-to], [data-axes*=y]") && event.preventDefault();
  canvas.addEventListener("touchstart", keepFinger, { passive: false });
  canvas.onpointermove = (event) => event.isPrimary && hand?.move(event);
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!hand || !event.isPrimary) return;
    hand.end(event, event.type === "pointercancel");
    [hand, dropped] = [null, event.timeStamp];
  };
  canvas.onclick = (event) => {
    const mark = event.target.closest(MARKS);
    const endsADrag = event.detail && event.timeStamp - dropped < 50;
    if (mark && !mark.dataset.tracks && !endsADrag) press(mark);
  };
}

function followKeys(root, step, take) {
  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const forThePage = event.ctrlKey || event.metaKey || event.altKey || key === "Escape";
    if (forThePage || (event.shiftKey && key === "Enter")) return;
    event.stopPropagation(); // or the notebook would fold the section, or change the cell
    if (target.tagName !== "g") return;
    if (target.role === "slider" && key in STEPS) {
      const tracks = JSON.parse(target.dataset.tracks);
      const axis = key === "ArrowUp" || key === "ArrowDown" ? "y" : "x";
      const { control } = tracks.find((track) => track.axis === axis) ?? tracks[0];
      take(control);
      step(control, STEPS[key]);
    } else if (key in STEPS) {
      const marks = [...target.closest("svg").querySelectorAll("[role=button]")];
      const by = { ArrowUp: -1, ArrowDown: 1 }[key] ?? STEPS[key];
      focusMark(marks[Math.max(0, Math.min(marks.length - 1, marks.indexOf(target) + by))], false);
    } else if (key === "Enter" || key === " ") {
      target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    } else return;
    event.preventDefault();
  });
}
