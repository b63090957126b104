/** A one-page PDF. With no lines it is like a scan; `locked` gives it a password; `font` replaces Helvetica. */
export function pdf(lines, { locked = false, font = '/Subtype /Type1 /BaseFont /Helvetica' } = {}) {
  const content = `BT /F 12 Tf 16 TL 40 750 Td ${lines.map((line) => `${line.startsWith('<') ? line : `(${line})`} '`).join(' ')} ET`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R /Resources << /Font << /F 5 0 R >> >> >>',
    `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    `<< /Type /Font ${font} >>`,
    `<< /Filter /Standard /V 1 /R 2 /P -4 /O <${'ab'.repeat(32)}> /U <${'cd'.repeat(32)}> >>`,
  ];
  let body = '%PDF-1.4\n';
  const offsets = objects.map((object, index) => {
    const offset = body.length;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, '0')} 00000 n \n`;
  });
  const lock = locked ? '/Encrypt 6 0 R /ID [<00> <00>]' : '';
  return Buffer.from(
    `${body}xref\n0 7\n0000000000 65535 f \n${offsets.join('')}trailer\n<< /Size 7 /Root 1 0 R ${lock} >>\nstartxref\n${body.length}\n%%EOF\n`,
  );
}

/** A font that names its character map without holding it, as Chinese PDFs do. */
export const CHINESE_FONT = `/Subtype /Type0 /BaseFont /STSong-Light /Encoding /GBK-EUC-H /DescendantFonts [<< /Type /Font
  /Subtype /CIDFontType0 /BaseFont /STSong-Light /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >>
  /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >> >>]`;
