/**
 * The mpg123 and FLAC wrappers print each error and carry on, mpg123's in a loop that need not end, and have no switch
 * for it. This makes the printing throw instead. `decode` does its work at once, so no other code sees the change.
 */
export function quietly<T>(decode: () => T): T {
  const print = console.error;
  console.error = (message) => {
    throw new Error(message);
  };
  try {
    return decode();
  } finally {
    console.error = print;
  }
}
