// A browser has less stack than Python expects, and gives it more memory than a phone has.

const MOST_MEMORY = 512 * 2 ** 20;
const MOST_IN_A_FILE = 32 * 2 ** 20;
const WASM_PAGE = 2 ** 16;
const SPARE_CALLS = 1200; // enough stack for Python to reach its next look, and to raise an error

const descend = (calls) => (calls ? descend(calls - 1) + 1 : 0);

// Running out is harmless here. Inside Python it is fatal.
export function hasStackRoom() {
  try {
    return descend(SPARE_CALLS) > 0;
  } catch {
    return false;
  }
}

// Firefox says the second.
export const isStackOverflow = (error) => /call stack size|too much recursion/.test(error?.message);

// One huge request is refused, and Python raises MemoryError. Memory that has filled up is different:
// only ending the worker gives it back, so `onFull` is called.
export function limitMemory({ FS, ERRNO_CODES }, onFull) {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    const used = this.buffer.byteLength;
    if (used + pages * WASM_PAGE <= MOST_MEMORY) return grow.call(this, pages);
    if (used > MOST_MEMORY / 2) onFull();
    throw new RangeError("Out of memory");
  };
  // Files are in memory too, but outside Python's.
  const { write } = FS;
  FS.write = (stream, buffer, offset, length, ...rest) => {
    if (stream.position + length > MOST_IN_A_FILE && FS.isFile(stream.node.mode)) {
      throw new FS.ErrnoError(ERRNO_CODES.EFBIG);
    }
    return write(stream, buffer, offset, length, ...rest);
  };
}
