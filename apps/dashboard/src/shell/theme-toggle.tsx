import type { ReactNode } from 'react';
import { Icon } from '../ui/icon.js';

const STORAGE_KEY = 'moodwire.theme';
const { dataset } = document.documentElement;

export function restoreTheme(): void {
  dataset.theme = localStorage.getItem(STORAGE_KEY) ?? 'system';
}

/** Switches to the opposite of the system's theme, and back to following it. */
function toggleTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const opposite = system === 'dark' ? 'light' : 'dark';
  localStorage.setItem(STORAGE_KEY, dataset.theme === opposite ? 'system' : opposite);
  restoreTheme();
}

export function ThemeToggle(): ReactNode {
  const label = 'Switch between light and dark';
  return (
    <button className="button square" aria-label={label} title={label} onClick={toggleTheme}>
      <Icon name="contrast" />
    </button>
  );
}
