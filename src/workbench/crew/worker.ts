// A worker's whole program. Its first message is the compiled engine, and each later one is a call.
import { decode, encode } from "@msgpack/msgpack";
import createEngine from "oddsmith:engine";
import type { Reply } from "./calls.ts";

function start(module: WebAssembly.Module): ReturnType<typeof createEngine> {
  return createEngine({
    instantiateWasm(imports, receive) {
      receive(new WebAssembly.Instance(module, imports), module);
    },
  });
}

async function reply(call: unknown, started: ReturnType<typeof start>): Promise<Reply> {
  try {
    const engine = await started;
    const bytes = encode(call);
    // The heap is another array once the memory has grown, so it is looked up after each call.
    const address = engine._size_buffer(bytes.length);
    engine.HEAPU8.set(bytes, address);
    const size = engine._answer_call();
    const begin = engine._size_buffer(size);
    const answer = decode(engine.HEAPU8.slice(begin, begin + size)) as { answer: unknown };
    return { ...answer, memory: engine.HEAPU8.length };
  } catch (failure) {
    return { crash: failure instanceof Error ? failure.message : "out of memory", memory: 0 };
  }
}

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  const started = start(module);
  onmessage = ({ data: call }) => {
    void reply(call, started).then((answer) => {
      postMessage(answer);
    });
  };
};
