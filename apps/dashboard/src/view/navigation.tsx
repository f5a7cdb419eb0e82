import { useMemo, useSyncExternalStore, type ComponentProps, type ReactNode } from 'react';
import { formatView, parseView, type View } from './view.js';

function addressOf(change: Partial<View>): string {
  return location.pathname + formatView({ ...parseView(location.search), ...change });
}

export function navigate(change: Partial<View>): void {
  const address = addressOf(change);
  if (address === location.pathname + location.search) return;
  if (change.page && change.page !== parseView(location.search).page) scrollTo(0, 0);
  history.pushState(null, '', address);
  dispatchEvent(new PopStateEvent('popstate'));
}

function onNavigation(listener: () => void): () => void {
  addEventListener('popstate', listener);
  return () => removeEventListener('popstate', listener);
}

export function useView(): View {
  const search = useSyncExternalStore(onNavigation, () => location.search);
  return useMemo(() => parseView(search), [search]);
}

/** A real link, so that it also opens in a new tab. */
export function ViewLink({ to, ...attributes }: { to: Partial<View> } & ComponentProps<'a'>): ReactNode {
  useView();
  return (
    <a
      {...attributes}
      href={addressOf(to)}
      onClick={(event) => {
        if (event.metaKey || event.ctrlKey || event.shiftKey) return;
        event.preventDefault();
        navigate(to);
      }}
    />
  );
}
