export const NOT_RUN = 'not run';

export function section(title: string, note: string, header: string[], rows: string[][]): string {
  const lines = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return `## ${title}\n\n${note}\n\n${lines.join('\n')}\n`;
}

/** Our figure, with the paper's below it. */
export function abovePaper(ours: string, paper: string | undefined): string {
  return paper === undefined ? ours : `${ours}<br>*${paper}*`;
}
