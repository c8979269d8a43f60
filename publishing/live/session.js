// Starts the page's one worker, and returns the actions that its buttons call.
import { demoActions } from "./demos.js";
import { exerciseActions } from "./exercises.js";

export async function start({ files, addressOf, onCrash, ...page }) {
  const worker = new Worker(addressOf("worker.js"), { type: "module" });
  // The worker answers in the order in which it was asked.
  const unanswered = [];
  let crash = null;

  function send(message) {
    if (crash) return Promise.reject(crash);
    worker.postMessage(message);
    return new Promise((resolve, reject) => unanswered.push({ resolve, reject }));
  }
  function stop(reason) {
    crash = new Error(reason);
    worker.terminate();
    unanswered.splice(0).forEach(({ reject }) => reject(crash));
    onCrash();
  }
  worker.onerror = (event) => stop(event.message);
  worker.onmessage = ({ data: { reply, error, isFatal } }) => {
    if (isFatal) stop(error);
    else if (error) unanswered.shift().reject(new Error(error));
    else unanswered.shift().resolve(reply);
  };

  const fileAt = (name, type) => URL.createObjectURL(new Blob([files[name]], { type }));
  const addresses = {
    wasm: fileAt("pyodide.asm.wasm", "application/wasm"),
    stdlib: fileAt("stdlib.zip"),
    lock: fileAt("lock.json"),
    numpy: fileAt("numpy.zip"),
    course: fileAt("course.zip"),
  };
  await send({ addresses }).finally(() => Object.values(addresses).forEach(URL.revokeObjectURL));

  document.head.appendChild(document.createElement("style")).textContent = new TextDecoder().decode(files["demo.css"]);
  const askerOf = (module) => (message) => send({ module, message });
  return {
    ...demoActions(askerOf("grasp_edu.demos.page"), page),
    ...exerciseActions(askerOf("publishing.live.answering"), page),
  };
}
