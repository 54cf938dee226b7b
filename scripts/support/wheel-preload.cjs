// Preloaded into the DSH 0.2.1-rc.2 executable from PyPI. That build packs the directory picker where its own
// web profile does not look for it, and without the picker the page has no workspaces.
const { registerHooks } = require("node:module");
const { isSea } = require("node:sea");

const PICKER = "@deepseek-ai/dsh-host-directory-picker";
const DRIVE = process.platform === "win32" ? "/C:" : "";
const PACKED_UNDER = `file://${DRIVE}/snapshot/node/node_modules/@deepseek-ai/dsh/node_modules/${PICKER}-browse/`;

// The programs that DSH starts must not load this file.
delete process.env.NODE_OPTIONS;

if (isSea()) {
  registerHooks({
    resolve(specifier, context, nextResolve) {
      if (specifier !== PICKER) return nextResolve(specifier, context);
      return { url: `${PACKED_UNDER}node_modules/${PICKER}/lib/index.js`, shortCircuit: true };
    },
  });
}
