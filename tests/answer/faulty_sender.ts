// Sends one answer, and is killed or runs out of disk at its Nth change to a file.

import { sendAnswer } from "../../src/answer/send.ts";

const { answer, fault, step } = JSON.parse(Deno.args[0]);
let steps = 0;

function countCalls(owner, name, { isChange = (..._) => true, needsSpace = false } = {}) {
  const real = owner[name];
  owner[name] = function (...args) {
    if (isChange(...args) && ++steps >= step) {
      if (fault === "kill") Deno.kill(Deno.pid, "SIGKILL");
      if (needsSpace) throw new Error("No space left on device (os error 28)");
    }
    return real.apply(this, args);
  };
}

const isWrite = (_path, options) => options?.write || options?.append;
countCalls(Deno, "openSync", { isChange: isWrite, needsSpace: true });
countCalls(Deno.FsFile.prototype, "writeSync", { needsSpace: true });
countCalls(Deno, "renameSync");
countCalls(Deno, "removeSync");

console.log(JSON.stringify({ outcome: await sendAnswer(Deno.env, answer), steps }));
