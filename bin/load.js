/**
 * Loads the command's chunks with the bytecode that the build left beside them. Compiling them anew takes longer
 * than most verbs do, and Node 20 keeps no such cache itself. Under another Node they are compiled as usual.
 */
const { existsSync, readFileSync } = require("node:fs");
const { Module } = require("node:module");
const { dirname, join } = require("node:path");
const { Script } = require("node:vm");

/** @type {(file: string) => string} */
const bytecodeOf = (file) => `${file}.${process.versions.v8}-${process.platform}-${process.arch}.bin`;

/** @type {(file: string, cachedData?: Buffer) => Script} */
const compile = (file, cachedData) =>
  new Script(`(function (exports, require, __filename, __dirname) {${readFileSync(file, "utf8")}\n})`, {
    filename: file,
    cachedData,
  });

/** @type {(file: string) => any} */
function load(file) {
  if (require.cache[file]) return require.cache[file].exports;
  if (!existsSync(bytecodeOf(file))) return require(file);
  const [folder, chunk] = [dirname(file), new Module(file)];
  require.cache[file] = Object.assign(chunk, { loaded: true });
  /** @type {(name: string) => unknown} */
  const neighbour = (name) => (name.startsWith("./") ? load(join(folder, name)) : require(name));
  compile(file, readFileSync(bytecodeOf(file))).runInThisContext()(chunk.exports, neighbour, file, folder);
  return chunk.exports;
}

module.exports = { bytecodeOf, compile, load };
