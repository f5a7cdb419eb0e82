export const NOT_RUN = 'not run';

export function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function section(title: string, note: string, header: string[], rows: string[][]): string {
  return `## ${title}\n\n${note}\n\n${table(header, rows)}\n`;
}

/** Our figure, with the paper's below it. */
export function abovePaper(ours: string, paper: string | undefined): string {
  return paper === undefined ? ours : `${ours}<br>*${paper}*`;
}
