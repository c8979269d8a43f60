// The only file that knows how JupyterLab loads an extension. The others use its public API.
//
// JupyterLab's builder would generate this file, but then every change, and every install from a clone,
// would need Node.js. It is a webpack "container": `init` is given the packages that JupyterLab shares, and
// `get` returns the plugins. tests/browser/test_feedback_links.py fails if JupyterLab stops loading it.
(() => {
  const here = document.currentScript.src;
  let sharedPackages;

  async function importShared(name) {
    const [version] = Object.values(sharedPackages[name]);
    return (await version.get())();
  }

  async function loadPlugins() {
    const { PageConfig } = await importShared("@jupyterlab/coreutils");
    const files = ["headings.js", "pages.js"];
    if (PageConfig.getOption("graspEduAssignmentList")) files.push("assignments.js");
    const modules = await Promise.all(files.map((file) => import(new URL(file, here))));
    return Promise.all(modules.map((module) => module.makePlugin(importShared)));
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["grasp-edu"] = {
    init(scope) {
      sharedPackages = scope;
    },
    async get() {
      const plugins = await loadPlugins();
      return () => ({ __esModule: true, default: plugins });
    },
  };
})();
