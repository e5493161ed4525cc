// What every library module is given, beside require, module and exports.

/** The ops of a Go package under internal/binding. opgen declares them in bindings/. */
declare function binding<Name extends keyof Bindings>(name: Name): Bindings[Name];

/** A group of the shim's C++ functions. */
declare function native(group: string): Record<string, (...args: any[]) => any>;

/** The functions that Go and the shim call by name. */
declare const hooks: Record<string, any>;

declare var process: any;
declare var WebAssembly: any;

type OpCallback<Result> = (error: CodedError | null, result: Result) => unknown;

interface CodedError extends Error {
  code?: any;
  [property: string | symbol]: any;
}

interface Buffer extends Uint8Array {
  toString(encoding?: string, start?: number, end?: number): string;
  slice(start?: number, end?: number): Buffer & Uint8Array<ArrayBuffer>;
  subarray(start?: number, end?: number): Buffer;
  indexOf(value: any, byteOffset?: any, encoding?: string): number;
  lastIndexOf(value: any, byteOffset?: any, encoding?: string): number;
  includes(value: any, byteOffset?: any, encoding?: string): boolean;
  [method: string]: any;
}

interface ErrorConstructor {
  captureStackTrace(target: object, above?: Function): void;
  prepareStackTrace?: (error: Error, sites: any[]) => unknown;
  stackTraceLimit: number;
}
