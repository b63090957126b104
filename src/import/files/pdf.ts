import { getDocument, PasswordResponses, VerbosityLevel } from 'pdfjs-dist/legacy/build/pdf.mjs';
// With this loaded, pdf.js works in the calling thread, which is a worker already.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import { InputError, messageOf } from '../../core/errors';
import { inTurn, range } from '../../core/lists';
import type { TextContent } from 'pdfjs-dist/types/src/display/api';

/** Chinese, Japanese and Korean PDFs name their character maps without holding them. */
const MAPS = import.meta.glob<string>('/node_modules/pdfjs-dist/cmaps/*.bcmap', {
  query: '?url&inline',
  import: 'default',
  eager: true,
  exhaustive: true,
});

class CMapReaderFactory {
  fetch({ name }: { name: string }): { cMapData: Uint8Array; isCompressed: boolean } {
    const encoded = MAPS[`/node_modules/pdfjs-dist/cmaps/${name}.bcmap`]?.split(',')[1] ?? '';
    return { cMapData: Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0)), isCompressed: true };
  }
}

/** A PDF's text, and how many of its pages have none. */
export async function readPdf(buffer: ArrayBuffer): Promise<{ text: string; blankPages: number }> {
  const loading = getDocument({
    data: buffer,
    CMapReaderFactory,
    useWorkerFetch: false,
    isEvalSupported: false,
    stopAtErrors: true,
    verbosity: VerbosityLevel.ERRORS,
  });
  try {
    const pdf = await loading.promise;
    const pages = await inTurn(range(pdf.numPages), async (index) => {
      // `getTextContent` iterates the stream, which Safari cannot.
      const reader = (await pdf.getPage(index + 1))
        .streamTextContent()
        .getReader() as ReadableStreamDefaultReader<TextContent>;
      const items: TextContent['items'] = [];
      for (let part = await reader.read(); !part.done; part = await reader.read()) items.push(...part.value.items);
      return items
        .map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : ''))
        .join('')
        .trim();
    });
    return { text: pages.filter(Boolean).join('\n'), blankPages: pages.filter((page) => !page).length };
  } catch (error) {
    const isLocked = (error as { code?: number }).code === PasswordResponses.NEED_PASSWORD;
    throw new InputError(
      isLocked
        ? 'It is encrypted. Save a copy without its password.'
        : `It is a broken PDF (${messageOf(error).replace(/\.$/, '')}).`,
    );
  } finally {
    await loading.destroy();
  }
}
