/** A string as Python's repr writes it. */
export function repr(text) {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = (letter) => {
    const code = letter.codePointAt(0);
    const [mark, digits] = code < 0x100 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
    return { '\n': '\\n', '\r': '\\r', '\t': '\\t' }[letter] ?? `\\${mark}${code.toString(16).padStart(digits, '0')}`;
  };
  return (
    quote +
    text
      .replaceAll('\\', '\\\\')
      .replaceAll(quote, `\\${quote}`)
      .replace(/(?! )[\p{C}\p{Z}]/gu, escaped) +
    quote
  );
}
