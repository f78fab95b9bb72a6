// What counts as a space, a letter, a minus or a quote, in text that may have been through a word processor.

export function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

export function isLineBreak(code: number): boolean {
  return code === 10 || code === 13;
}

const wideSpace = /[\s\u00ad\u200b-\u200f\u2060]/;

export function isSpace(code: number): boolean {
  if (code < 128) return code === 32 || code === 9 || code === 11 || code === 12;
  return wideSpace.test(String.fromCharCode(code));
}

/** A hyphen, any dash, or the minus sign. */
export function isMinus(code: number): boolean {
  return code === 45 || (code >= 0x2010 && code <= 0x2014) || code === 0x2212;
}

/** `"`, `“`, `”` or `„` */
export function isQuote(code: number): boolean {
  return code === 34 || (code >= 0x201c && code <= 0x201e);
}

export function isAsciiLetter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95;
}

const letter = /\p{L}/uy;
const restOfWord = /[\p{L}\p{M}\p{Nd}_\u00ad\u200b\u2060\ufeff]*/uy;

export function startsWord(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  if (!(code >= 128)) return isAsciiLetter(code);
  letter.lastIndex = at;
  return letter.test(text);
}

export function endOfWord(text: string, start: number): number {
  let at = start;
  let code = text.charCodeAt(at);
  while (isAsciiLetter(code) || isDigit(code)) code = text.charCodeAt(++at);
  if (!(code >= 128)) return at;
  restOfWord.lastIndex = at;
  restOfWord.test(text);
  at = restOfWord.lastIndex;
  while (at > start && isSpace(text.charCodeAt(at - 1))) at--;
  return at;
}

export function endOfDigits(text: string, start: number): number {
  let at = start;
  while (isDigit(text.charCodeAt(at))) at++;
  return at;
}

export function endOfLine(text: string, start: number, limit: number): number {
  let at = start;
  while (at < limit && !isLineBreak(text.charCodeAt(at))) at++;
  return at;
}

/** The text in NFC, without its invisible characters and with plain spaces. */
export function clean(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  return text
    .replace(/[\u00ad\u200b\u2060\ufeff]/g, "")
    .replace(/[^\S\n]/g, " ")
    .normalize("NFC");
}
