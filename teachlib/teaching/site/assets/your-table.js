// "Your table". Python reads the file and writes all the HTML. Names go in only as text.
{
  const part = (id) => document.getElementById(id);
  const KEPT = "bits-to-trees/pasted"; // for this tab only, so that a reload does not lose the typing
  let file, title, reading, solved, explored, hosted;

  // Only the newest request of each kind is shown, and a newer table makes the others stale.
  const newest = {};
  async function ask(job, details, status, doing) {
    const [mine, asked] = [(newest[job] = {}), file];
    status.textContent = doing;
    const isStale = () => mine !== newest[job] || asked !== file;
    const result = await python.ask(job, details, { file, isStale }).catch(({ message }) => ({ message }));
    if (isStale()) return;
    status.textContent = result.message ?? "";
    if (job === "read") {
      part("misread").hidden = false;
      part("misread").open ||= Boolean(result.message); // a refusal often names one of its fields
    }
    return result.message ? undefined : result;
  }

  async function take(source, name) {
    const megabytes = part("source").dataset.megabytes;
    file = undefined;
    clear();
    part("reading").reset();
    part("misread").hidden = true;
    part("misread").open = false;
    if (!source.size) return (part("said").textContent = say("There is nothing there yet. Paste some cells, or choose a file."));
    if (source.size > megabytes * 1e6) return (part("said").textContent = say("That is over the limit of {megabytes} MB. Use part of it, or the workbench in Jupyter.", { megabytes }));
    [file, title] = [new Uint8Array(await source.arrayBuffer()), name];
    read();
  }

  function clear() {
    part("read").replaceChildren();
    part("question").hidden = part("results").hidden = true;
    hosted?.stop();
    explored = newest.solve = newest.explore = undefined;
  }

  async function read() {
    clear();
    reading = Object.fromEntries(new FormData(part("reading")));
    const found = await ask("read", { reading }, part("said"), say("Reading the table…"));
    if (!found) return;
    part("read").innerHTML = found.html;
    part("target").replaceChildren(...found.columns.map(([name]) => new Option(name, name)));
    part("target").selectedIndex = found.columns.length - 1;
    part("uses").replaceChildren(...found.columns.map(([name, isNumeric, isAnId]) => {
      const [label, menu] = [document.createElement("label"), document.createElement("select")];
      menu.append(new Option(isNumeric ? say("numbers") : say("categories"), "asked"));
      if (isNumeric) menu.append(new Option(say("codes"), "codes"));
      menu.append(new Option(say("leave out"), "unused", isAnId, isAnId));
      label.append(name, " ", menu);
      return label;
    }));
    part("question").hidden = false;
    solve();
  }

  const table = () => ({
    reading,
    target: part("target").value,
    uses: [...part("uses").querySelectorAll("select")].map((menu) => menu.value),
  });

  async function solve() {
    const { uses, target } = table();
    const unused = [...part("target").options].map(({ value }) => value).filter((name, i) => uses[i] === "unused" && name !== target);
    part("unused").textContent = unused.length ? say("Left out: {columns}.", { columns: unused.join(", ") }) : "";
    part("results").hidden = true;
    const result = await ask("solve", { ...table(), algorithm: part("algorithm").value }, part("solving"), say("Growing the tree…"));
    if (!result) return;
    solved = result;
    part("tree").innerHTML = solved.tree;
    part("solution").innerHTML = solved.solution;
    part("text").textContent = solved.text;
    part("results").hidden = false;
    explore();
  }

  async function explore() {
    const [which, root] = [{ ...table(), name: part("explorer").value }, document.createElement("div")];
    if (explored === JSON.stringify(which)) return; // another algorithm leaves a half-built tree alone
    explored = JSON.stringify(which);
    hosted?.stop();
    part("explored").replaceChildren(root);
    const about = which.name && (await ask("explore", which, root, say("Drawing…")));
    if (about) hosted = showExplorer(root, about, which, { file });
  }

  async function asPng(svg) {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width: 2 * image.width, height: 2 * image.height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    return new Promise((done) => canvas.toBlob(done));
  }

  const takePasted = () => take(new Blob([part("pasted").value]), "table");
  part("source").onsubmit = (event) => (event.preventDefault(), takePasted());
  part("reading").onsubmit = (event) => (event.preventDefault(), read());
  part("example").onclick = ({ target }) => take(new Blob([target.value]), "weather");
  part("choose").onclick = () => part("file").click();
  part("file").onchange = async ({ target }) => {
    await take(target.files[0], target.files[0].name.replace(/\.[^.]*$/, ""));
    target.value = ""; // so that the same file can be chosen again, once it is corrected
  };
  part("question").onchange = solve;
  part("explorer").onchange = explore;
  part("save-png").onclick = async () => download(`${title}-tree.png`, await asPng(solved.svg), "image/png");
  part("save-svg").onclick = () => download(`${title}-tree.svg`, solved.svg, "image/svg+xml");
  part("save-latex").onclick = () => download(`${title}-solution.tex`, solved.latex, "application/x-tex");

  part("said").textContent = python.whyNot ?? "";
  part("pasted").oninput = ({ target }) => {
    try {
      sessionStorage.setItem(KEPT, target.value);
    } catch {} // it is still there in the box
  };
  try {
    part("pasted").value ||= sessionStorage.getItem(KEPT) ?? "";
  } catch {}
}
