/** A notice, ready for any destination. All of its texts may come from users, and are plain. */
export interface Message {
  type: 'incident.raised' | 'incident.escalated' | 'incident.resolved' | 'summary.weekly';
  timestamp: string;
  heading: string;
  paragraphs: string[];
  link: string;
  /** The same facts for a program. */
  data: object;
}

/** Cuts between characters, never inside one. */
export function shortened(text: string, most: number): string {
  const characters = Array.from(text.slice(0, most * 2 + 1));
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : text;
}
