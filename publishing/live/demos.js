// Puts a live demo in the place of its still. On a slide, the demo covers the whole slide.
import { mount } from "./page.js";

/** Scale the demo to fill the slide. It never grows again, so that it stays put under the pointer. */
function fitToSlide(stage, demo) {
  let scale = Infinity;
  new ResizeObserver(() => {
    if (!demo.offsetHeight) return;
    scale = Math.min(scale, stage.clientWidth / demo.offsetWidth, stage.clientHeight / demo.offsetHeight);
    demo.style.scale = scale;
  }).observe(demo);
}

function addButton(box, className, textContent) {
  const button = Object.assign(document.createElement("button"), { className, textContent });
  box.querySelector(".live-status").before(button);
  return button;
}

function offerWayBack(box) {
  const back = addButton(box, "live-back", "Back to the slide");
  back.onclick = () => {
    box.classList.remove("live-running");
    document.activeElement.blur();
  };
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !box.classList.contains("live-running")) return;
    event.stopPropagation();
    back.click();
  });
}

function reveal(box) {
  // The reader may have gone on to something else while Python was loading.
  const takesFocus = box.contains(document.activeElement) || document.activeElement === document.body;
  box.classList.add("live-running");
  const first = box.querySelector("[data-target]") ?? box.querySelector(".live-stage :is(input, select, button)");
  if (takesFocus && !box.closest("section.past, section.future")) first?.focus({ preventScroll: true });
}

export function demoActions(ask, { install }) {
  /** Start the demo as the lesson has it, in the place of any earlier run. */
  async function resetDemo(box) {
    const stage = Object.assign(document.createElement("div"), { className: "live-stage" });
    stage.dataset.preventSwipe = "";
    const demo = await mount(stage, JSON.parse(box.dataset.call), ask, install);
    const [earlier, isOnSlide] = [box.querySelector(".live-stage"), box.closest(".reveal")];
    earlier?.remove();
    box.append(stage);
    if (isOnSlide) fitToSlide(stage, demo);
    if (isOnSlide && !earlier) offerWayBack(box);
    if (!earlier) addButton(box, "live-reset", "Reset");
    reveal(box);
  }

  const runDemo = (box) => (box.querySelector(".live-stage") ? reveal(box) : resetDemo(box));
  return { runDemo, resetDemo };
}
