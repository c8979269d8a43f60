// Draws the marks that Python sends, in pixels, and reports presses, drags and arrow keys.

export const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const REPLY_TIMEOUT_MS = 1500;
const FINGERTIP_PX = 24;
const WIDE_PANEL_PX = 600;
const KERNEL_GONE = ["restarting", "autorestarting", "starting", "dead"];

const paint = (role) => (role ? `var(--ge-${role})` : "none");

// These two skip what has not changed, because a browser lays it out again even if it is given the same value.
function update(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
  }
  return node;
}

export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function shape(tag, attributes = {}) {
  return update(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
}

export function block(tag, className, parent) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

function outline({ points, holes, closed }) {
  if (!holes?.length) return { tag: closed ? "polygon" : "polyline", points: points.join(" ") };
  return { tag: "path", d: [points, ...holes].map((loop) => `M${loop.join(" ")}Z`).join("") };
}

// For each kind of mark, the tag, the attributes and any text of its SVG element.
const ELEMENTS = {
  Path: (mark) => ({
    ...outline(mark),
    fill: paint(mark.fill),
    "fill-opacity": mark.opacity,
    stroke: paint(mark.stroke),
    "stroke-width": mark.width,
    "stroke-dasharray": mark.dashed ? "5 4" : "none",
  }),
  Dot: ({ at, radius, fill, stroke }) => ({
    tag: "circle",
    cx: at[0],
    cy: at[1],
    r: radius,
    fill: paint(fill),
    stroke: paint(stroke),
  }),
  Pixels: ({ at, size, png }) => ({
    tag: "image",
    x: at[0],
    y: at[1],
    width: size[0],
    height: size[1],
    href: `data:image/png;base64,${png}`,
  }),
  Label: (mark) => ({
    tag: "text",
    text: mark.text,
    class: "ge-label",
    transform: `translate(${mark.at}) rotate(${mark.upright ? -90 : 0})`,
    fill: paint(mark.color),
    "font-size": mark.size,
    "font-weight": mark.bold ? 700 : 400,
    "text-anchor": mark.anchor,
  }),
};

// One event is with Python at a time. Behind it, the moves of one drag or one slider collapse to the newest.
// `send` takes an event and a function that says whether others are waiting, and returns a promise.
export function makeQueue(send) {
  const waiting = [];
  let isBusy = false;
  const replaces = (event, last) =>
    ["drag", "set"].includes(event.kind) && last?.kind === event.kind && last.target === event.target;
  return async (event) => {
    if (replaces(event, waiting.at(-1))) waiting.pop();
    waiting.push(event);
    if (isBusy) return;
    isBusy = true;
    while (waiting.length) await send(waiting.shift(), () => waiting.length > 0);
    isBusy = false;
  };
}

function reportToKernel(model) {
  let onReply = () => {};
  model.on("msg:custom", () => onReply());
  return makeQueue(
    (event) =>
      new Promise((resolve) => {
        onReply = resolve;
        setTimeout(resolve, REPLY_TIMEOUT_MS);
        model.send(event);
      }),
  );
}

// A fingertip hides what it aims at, so a touch takes the nearest handle within its reach.
function targetOf(event, svg) {
  let [target, nearest] = [event.target.closest("[data-target]"), FINGERTIP_PX];
  if (event.pointerType !== "touch") return target;
  for (const handle of svg.querySelectorAll("[data-target]")) {
    const { x, y, width, height } = handle.getBoundingClientRect();
    const distance = Math.hypot(x + width / 2 - event.clientX, y + height / 2 - event.clientY);
    if (distance < nearest) [target, nearest] = [handle, distance];
  }
  return target;
}

function listen(svg, panel, report) {
  let held = null;

  function reportPointer(kind, event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    report({ kind, target: held.name, panel, at: [x, y] });
  }
  const isHolding = (event) => event.pointerId === held?.pointer;

  svg.addEventListener("pointerdown", (event) => {
    const target = targetOf(event, svg);
    if (!target || event.button !== 0 || !event.isPrimary) return;
    held = { name: target.dataset.target, pointer: event.pointerId };
    svg.setPointerCapture(event.pointerId);
    target.focus({ preventScroll: true });
    event.preventDefault();
    reportPointer("press", event);
  });
  // This keeps the page from scrolling under a drag. CSS's touch-action cannot, on a part of an SVG.
  svg.addEventListener("touchstart", (event) => held && event.preventDefault(), { passive: false });
  svg.addEventListener("pointermove", (event) => isHolding(event) && reportPointer("drag", event));
  svg.addEventListener("lostpointercapture", (event) => isHolding(event) && (held = null));
  svg.addEventListener("keydown", (event) => {
    const target = event.target.dataset.target;
    if (!target || !STEPS[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    report({ kind: "step", target, direction: STEPS[event.key] });
  });
}

function makeHandle() {
  const node = shape("g", { class: "ge-handle" });
  node.append(shape("circle", { class: "ge-ring" }), shape("circle", { stroke: paint("paper") }), shape("text"));
  return node;
}

function makePanel(parent, index, report) {
  const box = block("div", "ge-panel", parent);
  const title = block("div", "ge-title", box);
  const svg = box.appendChild(shape("svg", { role: "group" }));
  const drawing = svg.appendChild(shape("g", { "aria-hidden": true }));
  const handles = svg.appendChild(shape("g"));
  listen(svg, index, report);

  // Most marks stay as they were, and most of the others only move. So their elements are reused.
  function showMarks(marks) {
    while (drawing.children.length > marks.length) drawing.lastChild.remove();
    marks.forEach((mark, order) => {
      const [old, source] = [drawing.children[order], JSON.stringify(mark)];
      if (old?.source === source) return;
      const { tag, text = "", ...attributes } = ELEMENTS[mark.kind](mark);
      const node = old?.tagName === tag ? old : shape(tag);
      node.source = source;
      write(update(node, attributes), text);
      if (!old) drawing.append(node);
      else if (node !== old) old.replaceWith(node);
    });
  }

  // Handles are updated in place, so that the one in use keeps the keyboard's focus and the touch.
  function showHandles(marks) {
    while (handles.children.length > marks.length) handles.lastChild.remove();
    marks.forEach((mark, order) => {
      const node = handles.children[order] ?? handles.appendChild(makeHandle());
      if (mark.name) {
        update(node, {
          tabindex: 0,
          role: "application",
          "data-target": mark.name,
          "aria-label": `${mark.name}: drag it, or use the arrow keys`,
        });
      }
      const [ring, disc, letter] = update(node, { transform: `translate(${mark.at})` }).children;
      update(ring, { r: mark.radius + 5 });
      update(disc, { r: mark.radius, fill: paint(mark.color) });
      write(letter, mark.text);
    });
  }

  return (scene) => {
    box.style.setProperty("--ge-width", scene.size[0]);
    box.classList.toggle("ge-wide", scene.size[0] > WIDE_PANEL_PX);
    write(title, scene.title);
    update(svg, { viewBox: `0 0 ${scene.size.join(" ")}`, "aria-label": scene.alt });
    if (scene.surface) update(svg, { tabindex: 0, "data-target": scene.surface });
    showMarks(scene.marks.filter((mark) => mark.kind !== "Handle"));
    showHandles(scene.marks.filter((mark) => mark.kind === "Handle"));
  };
}

// A widget outlives its kernel, and is not told. JupyterLab's own connection to the kernel knows.
function initialize({ model }) {
  const kernel = model.widget_manager?.kernel;
  if (!kernel?.statusChanged) return;
  let gone = false;
  const tell = () => model.set("live", !gone && kernel.connectionStatus === "connected");
  function lose() {
    gone = true;
    tell();
  }
  kernel.statusChanged.connect((_, status) => KERNEL_GONE.includes(status) && lose());
  kernel.disposed.connect(lose);
  kernel.connectionStatusChanged.connect(tell);
}

// JupyterLab reads plain keys as commands: "d d" deletes the cell, and an arrow leaves it. So do the slides.
// They still get Escape, Shift+Enter and combinations such as Ctrl+S.
function isForNotebook(event) {
  const runsCell = event.shiftKey && event.key === "Enter";
  return event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape" || runsCell;
}

// Looks after the keyboard in the whole demo, whose controls are other widgets. Returns a function that stops it.
export function watchKeyboard(canvas) {
  const demo = () => canvas.closest(".ge-demo");
  let isLeaving = false;

  function keepPlainKey(event) {
    isLeaving = isForNotebook(event) || event.key === "Tab";
    if (!isForNotebook(event)) event.stopPropagation();
  }
  // The browser scrolls only to what has the focus. That comes last here, in case both do not fit.
  function showVerdict(event) {
    if (event.key !== "Tab") return;
    canvas.scrollIntoView({ block: "nearest" });
    event.target.scrollIntoView({ block: "nearest" });
  }
  // After Run All, JupyterLab focuses the active cell once it has drawn the last one, which can take seconds.
  // A reader may be using the demo by then, and the arrow keys would start to move between cells.
  function keepFocus({ target, relatedTarget }) {
    const goesToOwnCell = relatedTarget && relatedTarget === canvas.closest(".jp-Cell");
    if (goesToOwnCell && !isLeaving) queueMicrotask(() => target.focus({ preventScroll: true }));
  }
  // The canvas is not yet inside its demo when it is rendered, so the listeners are added on focus.
  function onFocus(event) {
    if (!demo()?.contains(event.target)) return;
    isLeaving = false;
    demo().addEventListener("keydown", keepPlainKey);
    demo().addEventListener("keyup", showVerdict);
    demo().addEventListener("focusout", keepFocus);
  }
  function onPointer(event) {
    isLeaving = !event.target.closest?.(".ge-controls, [data-target]");
  }
  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  document.addEventListener("focusin", onFocus, options);
  document.addEventListener("pointerdown", onPointer, options);
  return () => stop.abort();
}

// Adds an empty canvas to an element. A notebook and the website both draw with it.
export function makeCanvas(parent, report) {
  const root = block("div", "ge-canvas", parent);
  const notice = update(block("div", "ge-notice", root), { role: "status" });
  const row = block("div", "ge-panels", root);
  const words = update(block("div", "ge-words", root), { role: "status" });
  const headline = block("div", "ge-headline", words);
  const caption = block("div", "ge-caption", words);
  const panels = [];

  function show(frame) {
    frame.scenes.forEach((scene, index) => (panels[index] ??= makePanel(row, index, report))(scene));
    write(headline, frame.headline);
    headline.style.color = paint(frame.tone);
    write(caption, frame.caption);
  }
  // With a reason, the canvas becomes a still under that notice. With "", it is live again.
  function freeze(reason) {
    root.classList.toggle("ge-still", Boolean(reason));
    row.inert = Boolean(reason);
    notice.textContent = reason;
  }
  return { root, show, freeze };
}

function render({ model, el }) {
  const canvas = makeCanvas(el, reportToKernel(model));
  const show = () => canvas.show(JSON.parse(model.get("frame_json")));
  const showLife = () => canvas.freeze(model.get("live") ? "" : model.get("still_notice"));
  model.on("change:frame_json", show);
  model.on("change:live", showLife);
  show();
  showLife();
  return watchKeyboard(canvas.root);
}

export default { initialize, render };
