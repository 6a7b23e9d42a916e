// Hosts an explorer, in a notebook and on the site. Python draws every frame; this script makes
// the inputs, reads the marks of pictures/marks.py, and asks for frames before they are needed.
// hosting.py joins the files of this folder into one module.

/**
 * Fill `root` with the explorer that hosting.describe wrote `about`.
 * `ask(states, urgent)` promises frames for the first of those states or more, as hosting.answer
 * gives them. It may give null for one that is not urgent. `rested(state)` hears where the reader
 * stopped.
 */
export function host(root, about, ask, rested = () => {}) {
  const controls = new Controls(about.controls);
  const frames = new Frames(controls, ask);
  const view = new View(root, about.words);
  let state = about.state,
    inHand,
    resting,
    fetching;

  function set(settings) {
    const next = controls.settle({ ...state, ...settings });
    const moved = controls.key(next) !== controls.key(state);
    state = next;
    inputs.forEach((input) => input.show(state));
    if (!moved) return false;
    show();
    clearTimeout(resting);
    resting = setTimeout(rest, 250);
    return true;
  }

  async function show() {
    view.wait(!frames.get(state));
    if (frames.get(state)) return view.draw(frames.get(state), controls, state);
    if (fetching) return;
    fetching = true;
    const wanted = state;
    await frames.load([wanted], true);
    fetching = false;
    if (frames.get(state)) return show();
    view.draw(frames.get(wanted) ?? view.absent, controls, wanted);
    if (wanted === state) view.wait(false);
    else show();
  }

  // The control in hand comes first, then what is one move away, then the rest.
  function lookAhead() {
    frames.expect([
      ...(inHand ? controls.along(inHand, state) : []),
      ...view.offers().map((settings) => controls.settle({ ...state, ...settings })),
      ...controls.list.flatMap((control) => controls.along(control, state)),
      ...controls.every(state),
    ]);
  }

  function rest() {
    rested(state);
    view.announce();
    lookAhead();
  }

  function take(name) {
    if (inHand?.name === name) return;
    inHand = controls.named(name);
    lookAhead();
  }

  /** Take frames that were not asked for, as [state, frame] pairs. */
  function supply(pairs) {
    for (const [drawn, frame] of pairs) frames.keep(drawn, frame);
    show();
  }

  function stop() {
    clearTimeout(resting);
    frames.expect([]);
  }

  const inputs = controls.list
    .filter((c) => !c.hidden)
    .map((c) => makeInput(c, controls, set, take));
  view.inputs.append(...inputs.map((input) => input.element));
  inputs.forEach((input) => input.show(state));
  supply([[state, about.frame]]);
  lookAhead();

  const focus = (name) => inputs.find((input) => input.name === name)?.focus();
  const step = (name, by) => set({ [name]: controls.stepped(controls.named(name), state, by) });
  followPointer(view, set, take, focus);
  followKeys(root, step, take);
  return { set, supply, stop };
}
