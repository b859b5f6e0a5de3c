// Answers requests off the page's thread. The first message is the solver itself.

import { call, initSync } from "../generated/solver.js";

self.onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  const { memory } = initSync({ module });
  self.onmessage = ({ data: request }: MessageEvent<string>) => {
    self.postMessage({ reply: call(request), bytes: memory.buffer.byteLength });
  };
};
