// A demo on a web page: its controls as ordinary form elements, above the canvas. page.py is the other side.

import { STEPS, block, makeCanvas, makeQueue, watchKeyboard, write } from "./canvas.js";

const SLOW_REPLY_MS = 300;
const SLIDER_WAIT_MS = 50;
const STOPPED = "The demo has stopped. Reload the page to start it again.";

function labelled(description, parent) {
  const label = block("label", "ge-control", parent);
  block("span", "", label).textContent = description;
  return label;
}

// Each of these adds a control to a row, and returns a function that shows the control's latest state.
const CONTROLS = {
  Slider({ description, min, max, step, decimals }, row, report) {
    const label = labelled(description, row);
    const range = Object.assign(block("input", "", label), { type: "range", min, max, step });
    // A slider is too coarse for a fingertip, so the number can also be typed.
    const number = Object.assign(block("input", "", label), { type: "number", min, max, step });
    range.ariaLabel = description;
    number.ariaLabel = `${description}, as a number`;
    // This copy is not on the page. It holds the newest value, which the slider may not show yet.
    const newest = range.cloneNode();
    let waiting = null;
    let isBeingTyped = false;

    function show({ value }) {
      clearTimeout(waiting);
      waiting = null;
      newest.value = range.value = value;
      // A late reply to an earlier change must not replace what the reader is typing.
      if (!isBeingTyped) number.value = value.toFixed(decimals);
    }
    range.addEventListener("input", () => {
      show({ value: range.valueAsNumber });
      report({ kind: "set", value: range.valueAsNumber });
    });
    // After an arrow key, the slider moves together with the picture, unless the picture is slow to come.
    // If the slider moved first, it would use up the next frame, and the picture would wait for the one after.
    range.addEventListener("keydown", (event) => {
      if (!STEPS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (STEPS[event.key].includes(1)) newest.stepUp();
      else newest.stepDown();
      report({ kind: "set", value: newest.valueAsNumber });
      waiting ??= setTimeout(() => show({ value: newest.valueAsNumber }), SLIDER_WAIT_MS);
    });
    number.addEventListener("input", () => (isBeingTyped = true));
    number.addEventListener("blur", () => (isBeingTyped = false));
    number.addEventListener("change", () => {
      isBeingTyped = false;
      // The slider rounds the number to a step and keeps it in range. Anything but a number is put back.
      if (Number.isFinite(number.valueAsNumber)) range.value = number.valueAsNumber;
      range.dispatchEvent(new Event("input"));
    });
    return show;
  },
  Menu({ description, options }, row, report) {
    const menu = block("select", "", labelled(description, row));
    menu.ariaLabel = description;
    menu.append(...options.map((option) => new Option(option)));
    menu.addEventListener("change", () => report({ kind: "set", value: options[menu.selectedIndex] }));
    return ({ value }) => (menu.selectedIndex = options.indexOf(value));
  },
  Button(_, row, report) {
    const button = Object.assign(block("button", "ge-control", row), { type: "button" });
    button.addEventListener("click", () => report({ kind: "click" }));
    return ({ description }) => write(button, description);
  },
};

function makeInstallNotice(parent, installUrl) {
  const notice = Object.assign(block("div", "ge-install", parent), { role: "status" });
  return (reason) => {
    if (!reason && !notice.hasChildNodes()) return;
    const link = Object.assign(document.createElement("a"), { href: installUrl });
    link.textContent = "Install the course to run it.";
    notice.replaceChildren(...(reason ? [`${reason} `, link] : []));
  };
}

// Starts a demo and adds it to `container`. `call` is from page.call_in, and `ask` carries a string to
// page.answer and brings back the reply. The promise gives the demo's element, or rejects if it cannot start.
export async function mount(container, call, ask, installUrl) {
  const request = async (message) => JSON.parse(await ask(JSON.stringify(message)));
  const first = await request({ kind: "start", call });
  const root = block("div", "ge-demo ge-page", container);

  const report = makeQueue(async (event, othersWait) => {
    const slow = setTimeout(() => (root.ariaBusy = true), SLOW_REPLY_MS);
    try {
      show(await request({ ...event, demo: first.demo }), othersWait());
    } catch (error) {
      console.error(error);
      canvas.freeze(STOPPED);
    }
    clearTimeout(slow);
    root.ariaBusy = null;
  });

  const rows = [];
  const controls = first.controls.map((control) => {
    const row = (rows[control.row] ??= block("div", "ge-controls", root));
    return CONTROLS[control.kind](control, row, (event) => report({ ...event, target: control.number }));
  });
  const showInstallNotice = makeInstallNotice(root, installUrl);
  const canvas = makeCanvas(root, report);
  watchKeyboard(canvas.root);

  function show(reply, isStale) {
    canvas.show(reply.frame);
    showInstallNotice(reply.needsInstall);
    // A reader who has moved a slider again must not see it jump back.
    if (!isStale) reply.controls.forEach((control, index) => controls[index](control));
  }
  show(first, false);
  return root;
}

// Adds a picture with no controls to `container`. `frameJson` is from page.frame_json.
export function draw(container, frameJson) {
  const canvas = makeCanvas(container, () => {});
  const frame = JSON.parse(frameJson);
  for (const scene of frame.scenes) {
    scene.surface = null;
    for (const mark of scene.marks) mark.name = null;
  }
  canvas.root.classList.add("ge-figure");
  canvas.show(frame);
  return canvas.root;
}
