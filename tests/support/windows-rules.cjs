// Rules of Windows that neither Linux nor Wine enforces. Every test runs under them.
const { existsSync } = require("node:fs");
const files = require("node:fs/promises");
const { basename } = require("node:path");

const refusal = (code, syscall) => Object.assign(new Error(`${code}: refused, ${syscall}`), { code, syscall });

// A handle that appends has no right to write elsewhere, so it can't truncate.
const { open } = files;
files.open = async (path, flags, mode) => {
  const handle = await open(path, flags, mode);
  if (typeof flags === "number" ? flags & files.constants.O_APPEND : flags?.includes("a"))
    handle.truncate = () => Promise.reject(refusal("EPERM", "ftruncate"));
  return handle;
};

// A file that another program has open can't be moved, replaced or deleted. It counts as open while the working
// folder has a file of its name with ".held" added.
for (const [name, code] of [
  ["rename", "EPERM"],
  ["rm", "EBUSY"],
]) {
  const real = files[name];
  const isHeld = (path) => typeof path === "string" && existsSync(path) && existsSync(`${basename(path)}.held`);
  files[name] = (...args) => (args.some(isHeld) ? Promise.reject(refusal(code, name)) : real(...args));
}

require("node:module").syncBuiltinESMExports();
