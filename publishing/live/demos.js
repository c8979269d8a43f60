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

function offerWayBack(box) {
  const back = Object.assign(document.createElement("button"), { className: "live-back", textContent: "Back to the slide" });
  box.querySelector(".live-bar").append(back);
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

export function demoActions(ask, { install }) {
  async function runDemo(box) {
    if (!box.querySelector(".live-stage")) {
      const stage = Object.assign(document.createElement("div"), { className: "live-stage" });
      stage.dataset.preventSwipe = "";
      const demo = await mount(stage, JSON.parse(box.dataset.call), ask, install);
      box.append(stage);
      if (box.closest(".reveal")) {
        fitToSlide(stage, demo);
        offerWayBack(box);
      }
    }
    // The reader may have gone on to something else while Python was loading.
    const takesFocus = box.contains(document.activeElement) || document.activeElement === document.body;
    box.classList.add("live-running");
    const first = box.querySelector("[data-target]") ?? box.querySelector(".live-stage :is(input, select, button)");
    if (takesFocus && !box.closest("section.past, section.future")) first?.focus({ preventScroll: true });
  }
  return { runDemo };
}
