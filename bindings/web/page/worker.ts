// Answers one request off the page's thread.

import { call, initSync } from "../generated/solver.js";

self.onmessage = ({ data }: MessageEvent<{ module: WebAssembly.Module; request: string }>) => {
  initSync({ module: data.module });
  self.postMessage(call(data.request));
};
