// A link from the feedback names a lesson and a heading. JupyterLab looks for the heading before the
// lesson has opened, so this looks again afterwards.
const heading = location.hash;
const path = decodeURIComponent(location.pathname.split("/tree/")[1] ?? "");

function activate(app) {
  async function scroll() {
    const opened = app.shell.currentWidget;
    if (opened?.context?.path !== path) return;
    app.shell.currentChanged.disconnect(scroll);
    await Promise.all([opened.revealed, opened.context.ready]);
    opened.setFragment(heading);
  }
  if (!heading || !path) return;
  // While the earlier tabs are being restored, the lesson may be current for a moment and then hidden.
  app.restored.then(() => {
    app.shell.currentChanged.connect(scroll);
    scroll();
  });
}

export function makePlugin() {
  return { id: "grasp-edu:headings", autoStart: true, activate };
}
