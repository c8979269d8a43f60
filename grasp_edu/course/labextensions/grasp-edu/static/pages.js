// Makes the feedback pages and the class report work in JupyterLab's HTML viewer, where no link opens and
// a page never changes. No script of a page is ever run: its clicks are handled from here.
import { reloadChanged } from "./documents.js";

// Every page that `grasp-edu grade` writes has this policy.
const POLICY = `content="default-src 'none'; img-src data:; style-src 'unsafe-inline'"`;
const IN_THE_COURSE = /\/lab\/tree\/((?:lessons|exercises)\/.*)/;
const MILLISECONDS_BETWEEN_LOOKS = 5000;

export async function makePlugin(importShared) {
  const { IHTMLViewerTracker } = await importShared("@jupyterlab/htmlviewer");
  const { PathExt } = await importShared("@jupyterlab/coreutils");
  const { Notification } = await importShared("@jupyterlab/apputils");

  function activate(app, viewers) {
    const isOurs = (viewer) => viewer.context.isReady && viewer.context.model.toString().includes(POLICY);

    async function open(path, heading) {
      if (!(await app.serviceManager.contents.get(path, { content: false }).catch(() => null))) {
        Notification.warning(`${path} is not in your copy of the course. It may not be released yet.`);
        return;
      }
      const opened = await app.commands.execute("docmanager:open", { path });
      if (!heading || !opened?.context) return;
      await Promise.all([opened.revealed, opened.context.ready]);
      opened.setFragment(`#${heading}`);
    }

    function follow(viewer, event) {
      const link = event.target.closest("a[href]");
      if (!link || event.button > 1) return;
      event.preventDefault();
      const target = link.getAttribute("href");
      const [address, heading] = target.split("#");
      const inCourse = address.match(IN_THE_COURSE);
      if (!address) {
        link.ownerDocument.getElementById(heading)?.scrollIntoView();
      } else if (inCourse && !link.relList.contains("external")) {
        open(decodeURIComponent(inCourse[1]), heading);
      } else if (/^(https?|mailto):/i.test(address)) {
        window.open(target, "_blank", "noopener,noreferrer");
      } else if (!address.includes(":")) {
        open(PathExt.join(PathExt.dirname(viewer.context.path), decodeURIComponent(address)), heading);
      }
    }

    async function adopt(viewer) {
      await viewer.context.ready;
      if (!isOurs(viewer)) return;
      // A page that holds students' text is never trusted, and it has no script to run.
      for (const item of viewer.toolbar.children()) {
        if (item.node.dataset.jpItemName === "trust") item.hide();
      }
      const frame = viewer.content.node.querySelector("iframe");
      function listen() {
        for (const kind of ["click", "auxclick"]) {
          frame.contentDocument?.addEventListener(kind, (event) => follow(viewer, event));
        }
      }
      frame.addEventListener("load", listen);
      viewer.content.sandbox = ["allow-same-origin"]; // so that its clicks are heard. It still runs no script.
      if (viewer.content.url.startsWith("blob:")) frame.setAttribute("src", viewer.content.url);
    }

    function reloadVisible() {
      const visible = viewers.filter((viewer) => viewer.isVisible && isOurs(viewer));
      if (!document.hidden) reloadChanged(app, visible.map((viewer) => viewer.context));
    }

    viewers.forEach(adopt);
    viewers.widgetAdded.connect((_, viewer) => adopt(viewer));
    app.shell.currentChanged.connect(reloadVisible);
    setInterval(reloadVisible, MILLISECONDS_BETWEEN_LOOKS);
  }

  return { id: "grasp-edu:pages", autoStart: true, requires: [IHTMLViewerTracker], activate };
}
