// Runs a program on the 32-bit MicroPython from npm, with a Python stack of a given size.
// Arguments: the stack in words, the project, the stand-in modules, the program and its own.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const [words, root, standIns, program, ...rest] = process.argv.slice(2);
const entry = createRequire(import.meta.url).resolve(
  '@micropython/micropython-webassembly-pyscript/micropython.mjs',
);
const { loadMicroPython } = await import(pathToFileURL(entry));
const lines = [];
const python = await loadMicroPython({
  pystack: Number(words),
  stdout: (line) => lines.push(line),
});

function copy(from, to) {
  if (!fs.statSync(from).isDirectory()) return python.FS.writeFile(to, fs.readFileSync(from));
  python.FS.mkdirTree(to);
  for (const name of fs.readdirSync(from)) {
    if (name !== '__pycache__') copy(path.join(from, name), `${to}/${name}`);
  }
}

for (const folder of ['firmware', 'hal']) copy(path.join(root, folder), `/lib/${folder}`);
copy(standIns, '/lib');
copy(rest.pop(), '/input');
python.runPython(`import sys; sys.argv.extend(${JSON.stringify([program, ...rest, '/input'])})`);
try {
  python.runPython(fs.readFileSync(program, 'utf8'));
} catch (error) {
  if (error.type !== 'SystemExit') {
    lines.push(error.message);
    process.exitCode = 1;
  }
}
console.log(lines.join('\n'));
