// Loaded with `node --import` into a command line that a test has started. It counts the writes to journals, and
// either kills that process at one (CRASH_AT) or copies the project at each (CRASH_COPIES), as a power cut would leave it.
// "7" is the moment after the seventh write, and "before 7" the one at which all else for it has been done.
import { cpSync, rmSync } from 'node:fs';
import fs from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';

const { CRASH_AT, CRASH_COPIES } = process.env;
const { open } = fs;
let writes = 0;

function reach(moment) {
  if (moment === CRASH_AT) process.kill(process.pid, 'SIGKILL');
  if (CRASH_COPIES) copyProject(path.join(CRASH_COPIES, moment));
}

function copyProject(folder, tries = 5) {
  try {
    // git is still at work. Refs come first, so that each one's commit is there.
    const isLeftOut = (file) => /\.git[\\/](worktrees|objects)$|\.lock$/.test(file);
    cpSync('.', folder, { recursive: true, preserveTimestamps: true, filter: (file) => !isLeftOut(file) });
    cpSync('.git/objects', path.join(folder, '.git/objects'), {
      recursive: true,
      filter: (file) => !/tmp_obj/.test(file),
    });
  } catch (error) {
    if (error.code !== 'ENOENT' || tries === 0) throw error;
    rmSync(folder, { recursive: true, force: true });
    copyProject(folder, tries - 1);
  }
}

fs.open = async (file, flags, ...rest) => {
  const handle = await open(file, flags, ...rest);
  if (flags !== 'r+' || path.basename(String(file)) !== 'journal.jsonl') return handle;
  const write = handle.write.bind(handle);
  handle.write = async (bytes, ...place) => {
    const number = ++writes;
    if (bytes.includes('"type":"step-finished"') || bytes.includes('"type":"stopped"')) reach(`before ${number}`);
    const result = await write(bytes, ...place);
    reach(String(number));
    return result;
  };
  return handle;
};
syncBuiltinESMExports();
