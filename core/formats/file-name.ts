/** A title as a name that Windows and a FAT stick accept. */
export function fileName(title: string): string {
  return title.replace(/[<>:"/\\|?*\p{Cc}]|^\./gu, '_').replace(/^(con|prn|aux|nul|com\d|lpt\d|)$/i, '$&_');
}
