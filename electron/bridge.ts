/** All that the window can ask of Electron. */
export interface Desktop {
  pathOf(file: File): string;
  chooseFolder(title: string): Promise<string | undefined>;
  /** The words for menus and dialogs, by their keys in the locale files. */
  setWords(words: Record<string, string>): void;
  /** Returns a function that stops listening. */
  onGoTo(listener: (path: string) => void): () => void;
}
