import { readFileSync } from 'node:fs';
import { LineCounter, parse, YAMLParseError } from 'yaml';
import { messageOf, UserError } from '../user-error.js';
import { type Settings, settingsSchema } from './settings.js';

type Values = Record<string, unknown>;

const snakeCase = (key: string): string => key.replace(/[A-Z]/g, '_$&');
const variableOf = (key: string): string => `MOODWIRE_${snakeCase(key).toUpperCase()}`;

function readConfig(path: string): Values {
  const lineCounter = new LineCounter();
  let config: unknown;
  try {
    // Without the source excerpt, which could hold a secret.
    config = parse(readFileSync(path, 'utf8'), { prettyErrors: false, lineCounter }) ?? {};
  } catch (error) {
    const place = error instanceof YAMLParseError ? `, line ${lineCounter.linePos(error.pos[0]).line}` : '';
    throw new UserError(`cannot read the config file ${path}${place}: ${messageOf(error)}`);
  }
  if (typeof config !== 'object' || Array.isArray(config)) {
    throw new UserError(`the config file ${path} must hold lines of the form "key: value"`);
  }
  return config as Values;
}

/** A flag beats a variable, which beats the config file. A bad value is reported under the name it was given by. */
export function loadSettings({ config, ...flags }: Values, env: NodeJS.ProcessEnv): Settings {
  const path = (config as string | undefined) ?? env.MOODWIRE_CONFIG;
  const values = path ? readConfig(path) : {};
  const givenAs = new Map<PropertyKey | undefined, string>(
    Object.keys(values).map((key) => [key, `${key} in ${path}`]),
  );
  for (const key of Object.keys(settingsSchema.shape)) {
    if (flags[key] !== undefined) {
      values[key] = flags[key];
      givenAs.set(key, `--${snakeCase(key).replaceAll('_', '-').toLowerCase()}`);
    } else if (env[variableOf(key)]) {
      values[key] = env[variableOf(key)];
      givenAs.set(key, variableOf(key));
    }
  }

  const parsed = settingsSchema.safeParse(values);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map((issue) => `${givenAs.get(issue.path[0]) ?? path}: ${issue.message}`);
  throw new UserError(faults.join('; '));
}
