/** Control characters could steer the terminal that shows a text. Line breaks and tabs stay. */
export const withoutControls = (text: string): string =>
  text.replace(/\r\n?/g, '\n').replace(/[^\P{Cc}\n\t]/gu, '\ufffd');

/** JSON that is safe to print: the standard form leaves raw some control characters, those that reverse a line, and a CI runner's commands. */
export const printableJson = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[\p{Cc}\p{Bidi_Control}]|#(?=#\w{0,20}\[)/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
