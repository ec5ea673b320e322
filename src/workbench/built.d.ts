// What build.ts supplies.

declare module "oddsmith:engine" {
  interface Engine {
    HEAPU8: Uint8Array;
    _size_buffer(size: number): number;
    _answer_call(): number;
  }
  export default function createEngine(hooks: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ): void;
  }): Promise<Engine>;
}

declare module "*.css";

/** The WebAssembly, as gzip in base 64. */
declare const ENGINE: string;
/** The script of a worker. */
declare const WORKER: string;
/** The files of examples/ that the page offers, by name. */
declare const EXAMPLES: Record<string, string>;
/** The licences of all that is built in. */
declare const NOTICES: string;
