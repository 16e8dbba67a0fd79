/** The lines that have something in them. */
export const linesIn = (text: string) => text.split(/[\r\n\u2028\u2029]+/).flatMap((line) => line.trim() || []);
