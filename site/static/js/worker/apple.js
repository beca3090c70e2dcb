// Keeps WebAssembly's garbage collection (GC) off on iPhones and iPads.
//
// iOS 18 accepts modules that use it, and then crashes the tab: Pyodide's issues 5428 and 5670, and
// WebKit's bug 293113. Pyodide has two such modules, and does without each if it does not compile.
// It skipped them on iOS by itself up to 314.0.7, though not in an iPad's worker.

// An iPad calls itself a Mac. Only `maxTouchPoints` tells them apart, and a worker has none.
const MAY_BE_IOS = /iPhone|iPad|iPod|Macintosh/;

/**
 * Where GC is unsafe, refuses Pyodide's two modules as a browser without GC would. Call it before
 * Pyodide is imported.
 * @returns {() => void} Puts the browser's own functions back.
 */
export function refuseUnsafeGc() {
  const { compile, Module } = WebAssembly;
  if (MAY_BE_IOS.test(navigator.userAgent)) {
    const refusal = new WebAssembly.CompileError("GC is kept off on this device.");
    // Pyodide uses `compile` only for the module that marks errors.
    WebAssembly.compile = () => Promise.reject(refusal);
    // The module that calls C functions names GC among its features. Only running it is unsafe.
    WebAssembly.Module = new Proxy(Module, {
      construct(_, [bytes]) {
        const module = new Module(bytes);
        const [features] = Module.customSections(module, "target_features");
        if (new TextDecoder().decode(features).includes("gc")) throw refusal;
        return module;
      },
    });
  }
  return () => Object.assign(WebAssembly, { compile, Module });
}
