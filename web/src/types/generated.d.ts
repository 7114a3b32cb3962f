// Modules that the build provides: see tools/generated.ts.

declare module "virtual:engine" {
  /** The absolute addresses of the two packed parts of the WebAssembly module. */
  export const firstPartUrl: string;
  export const restUrl: string;
  /** Their size together, as downloaded. */
  export const engineBytes: number;
}

declare module "virtual:schemas" {
  /** The addresses of the schemas that the module is shipped without, by release. */
  export const schemaUrls: Record<string, string>;
}

/** Go's wasm_exec.js. Importing it defines the global class Go. */
declare module "virtual:go-runtime" {}

declare class Go {
  importObject: WebAssembly.Imports;
  env: Record<string, string>;
  exited?: boolean;
  exit: (code: number) => void;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare module "virtual:examples" {
  /** The addresses of the list of every Example and of the KnownMessages, as gzipped JSON. */
  export const examplesUrl: string;
  export const messagesUrl: string;
  export const exampleKinds: { id: string; kind: string }[];
}

declare module "virtual:descriptions" {
  /** The address of the field descriptions that completion and hover show. */
  export const descriptionsUrl: string;
}
