/** Without the mark, Excel would garble accented names. */
export function markedForExcel(name: string, text: string): string {
  return name.endsWith(".csv") && /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text;
}
