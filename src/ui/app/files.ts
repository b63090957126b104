/** The address of the app's folder. */
export const BASE = new URL('.', location.href).href;

export async function shippedFile(name: string): Promise<File> {
  const response = await fetch(new URL(name, BASE));
  if (!response.ok) throw new Error(`The app's file ${name} is missing.`);
  return new File([await response.blob()], name);
}

export function saveFile(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
