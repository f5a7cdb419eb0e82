import { useId, type ReactNode } from 'react';
import { Icon } from './icon.js';

interface CardProps {
  title: string;
  hint?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Card({ title, hint, actions, className = '', children }: CardProps): ReactNode {
  const titleId = useId();
  return (
    <section className={`card ${className}`} aria-labelledby={titleId}>
      <header>
        <div>
          <h2 id={titleId}>{title}</h2>
          {hint && <p className="hint">{hint}</p>}
        </div>
        {actions && <div className="row no-print">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

export function Notice({ tone, children }: { tone: 'info' | 'warning' | 'danger'; children: ReactNode }): ReactNode {
  return (
    <div className={`notice ${tone}`} role={tone === 'danger' ? 'alert' : 'status'}>
      <Icon name={tone === 'info' ? 'info' : 'warning'} />
      <p>{children}</p>
    </div>
  );
}

export function Failure({ message }: { message: string | undefined }): ReactNode {
  return message && <Notice tone="danger">{message}</Notice>;
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Loading({ label }: { label: string }): ReactNode {
  return (
    <div className="empty" role="status">
      <span className="spinner" />
      {label}
    </div>
  );
}

/** Stands in for an answer that is still on its way, or that failed. */
export function Pending({ label, error }: { label: string; error: string | undefined }): ReactNode {
  return error ? <Failure message={error} /> : <Loading label={label} />;
}

/** A row of labelled figures. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function PageHeading({
  title,
  hint,
  children,
}: Omit<CardProps, 'children'> & { children?: ReactNode }): ReactNode {
  return (
    <div className="page-heading">
      <div>
        <h1>{title}</h1>
        <p className="hint">{hint}</p>
      </div>
      {children}
    </div>
  );
}

/** Names beside their values. A name without a value is left out. */
export function Properties({ properties }: { properties: [name: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="properties">
      {properties.map(
        ([name, value], index) =>
          value !== undefined && (
            <div key={index}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
