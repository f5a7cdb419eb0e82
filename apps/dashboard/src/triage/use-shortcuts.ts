import { useEffect } from 'react';

/** A key presses the control that names it in `aria-keyshortcuts`, unless it is being typed or a dialog is open. */
export function useShortcuts(): void {
  useEffect(() => {
    function press(event: KeyboardEvent): void {
      if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return;
      if ((event.target as Element).matches('input, textarea, select')) return;
      const control = document.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
      if (!control) return;
      event.preventDefault();
      control.click();
    }
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, []);
}
